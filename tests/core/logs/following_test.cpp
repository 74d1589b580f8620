#include "core/analysis/statistics/statistics.h"
#include "core/opening/growing/growing_files.h"
#include "core/sheets/sheet_text.h"
#include "core/sheets/tabs.h"
#include "core/workspace/opening/following.h"
#include "core/workspace/tracks/total_power.h"
#include "tests/support/checks.h"
#include "tests/support/files.h"
#include "tests/support/recordings.h"
#include "tests/support/suite.h"

#include <QDateTime>
#include <QTimeZone>

#include <random>
#include <unistd.h>

using namespace hws;
using namespace hws::test;

namespace {

enum class LiveKind { Indexed, Unnamed, Dmon, Counter };

/// Three devices, five times a second.
QByteArray liveLog(LiveKind kind, int rounds)
{
    const QByteArrayList headers{
        "timestamp, index, pstate, power.draw [W], power.limit [W], clocks_event_reasons.active\n",
        "timestamp, power.draw [W]\n", "# gpu pwr gtemp sm\n# Idx W C %\n", "time,device,energy [J]\n"};
    QByteArray log = headers[int(kind)];
    std::mt19937 random(1);
    for (int round = 0; round < rounds; ++round) {
        for (int gpu = 0; gpu < 3; ++gpu) {
            const QString stamp =
                QDateTime::fromMSecsSinceEpoch(1'772'618'400'000 + 200LL * round + gpu, QTimeZone::utc())
                    .toString(u"yyyy/MM/dd HH:mm:ss.zzz"_s);
            const QString watts = QString::number(100 * (gpu + 1) + int(random() % 20));
            const QString index = QString::number(gpu);
            const QStringList rows{u"%1, %2, P%3, %4 W, 300 W, 0x%5"_s.arg(stamp, index, round < 150 ? u"8"_s : u"0"_s,
                                                                           watts, round < 200 ? u"1"_s : u"4"_s),
                                   u"%1, %2 W"_s.arg(stamp, watts), u"  %1 %2 40 99"_s.arg(index, watts),
                                   u"%1,node%2,%3"_s.arg(stamp, index).arg(1000 + 40 * round + int(random() % 9))};
            log += rows[int(kind)].toLatin1() + '\n';
        }
    }
    return log;
}

void appendTo(const QString& path, const QByteArray& bytes)
{
    QFile file(path);
    QVERIFY(file.open(QIODevice::Append));
    file.write(bytes);
}

Workspace followed(const QString& path, LoadOptions options = {})
{
    options.growing = std::make_shared<GrowingFiles>(true);
    Workspace workspace = workspaceFrom({path}, options);
    workspace.loadOptions = options;
    return workspace;
}

/// Returns how many bytes were read from the start of a file.
qint64 catchUp(Workspace& workspace)
{
    LoadProgress progress;
    workspace.replaceRuns(readWhatHasGrown(workspace, &progress));
    return progress.bytesRead;
}

QString samplesText(const Run& run)
{
    QString text;
    for (const Sampler& sampler : run.samplers) {
        for (const Series& series : sampler.series) {
            text += u"\n%1 %2:"_s.arg(sampler.device.name, series.name());
            for (size_t sample = 0; sample < sampler.times.size(); ++sample) {
                const double value = series.values[sample];
                text += u" %1=%2"_s.arg(sampler.times[sample])
                            .arg(series.isState() ? series.states[qsizetype(value)] : QString::number(value));
            }
        }
    }
    return text;
}

} // namespace

class FollowingTest : public QObject
{
    Q_OBJECT

private slots:
    void theLedgerAndThePresentPowerStayCurrent()
    {
        const QByteArray log = fileContents(dataPath(u"../../resources/examples/example.csv"_s));
        const Scratch scratch;
        qsizetype written = log.size() / 6;
        const QString path = scratch.write(u"live.csv"_s, log.first(written));
        Workspace workspace = followed(path);
        workspace.follows = true;
        for (const qsizetype end = log.size() / 2; written < end; written += 300) {
            appendTo(path, log.mid(written, 300));
            catchUp(workspace);
            const RunSummary& live = *workspace.runs.front().summary;
            HWS_COMPARE_NEAR(live.energy, live.ledger.joules(), 1e-6);
        }
        const Ledger whole = workspaceFrom({path}).runs.front().summary->ledger;
        QCOMPARE(workspace.runs.front().summary->ledger[LedgerPart::Stall].count, 2);
        HWS_COMPARE_NEAR(workspace.runs.front().summary->ledger.wastedPercent(), *whole.wastedPercent(), 1);
        const Sheet sheet = summarySheet(workspace, buildCatalog(workspace), workspace.runs.front());
        HWS_CONTAINS(sheetAsText({}, sheet), u"Now: 2,5");
    }

    void eachUpdateEqualsOpeningTheWholeLinesSoFar_data()
    {
        QTest::addColumn<int>("kind");
        QTest::newRow("nvidia-smi") << int(LiveKind::Indexed);
        QTest::newRow("no index") << int(LiveKind::Unnamed);
        QTest::newRow("dmon") << int(LiveKind::Dmon);
        QTest::newRow("a table of counters") << int(LiveKind::Counter);
    }

    void eachUpdateEqualsOpeningTheWholeLinesSoFar()
    {
        QFETCH(int, kind);
        const QByteArray log = liveLog(LiveKind(kind), 400);
        LoadOptions options{.log = {.interval = 0.2}, .formulas = {u"y=smooth(power.power_usage,1)"_s}};
        if (LiveKind(kind) == LiveKind::Counter)
            options.log.energyColumns << u"energy"_s;
        const Scratch scratch;
        qsizetype written = log.size() / 8;
        const QString path = scratch.write(u"live.csv"_s, log.first(written));
        Workspace workspace = followed(path, options);
        for (std::mt19937 random(2); written < log.size();) {
            const QByteArray piece = log.mid(written, 1 + qsizetype(random() % size_t(log.size() / 30)));
            appendTo(path, piece);
            written += piece.size();
            QCOMPARE(catchUp(workspace), 0);
            const OpenRun expected =
                workspaceFrom({scratch.write(u"whole.csv"_s, log.first(log.lastIndexOf('\n', written - 1) + 1))},
                              options)
                    .runs.front();
            const OpenRun& live = workspace.runs.front();
            QCOMPARE(samplesText(*live.run), samplesText(*expected.run));
            HWS_COMPARE_NEAR(live.summary->energy, *expected.summary->energy, 1e-6);
            HWS_COMPARE_NEAR(live.summary->duration, *expected.summary->duration, 1e-6);
            HWS_COMPARE_NEAR(live.summary->samplers[2].meanPower, *expected.summary->samplers[2].meanPower, 0.01);
            const TimeAxis axis(workspace);
            const Curve total = *totalPower(live, axis);
            const Curve expectedTotal = *totalPower(expected, axis);
            QCOMPARE(total.sampler->sampledRange(), expectedTotal.sampler->sampledRange());
            HWS_COMPARE_NEAR(timeWeightedMean(*total.sampler, *total.series),
                             *timeWeightedMean(*expectedTotal.sampler, *expectedTotal.series), 1e-6);
            QCOMPARE(warningKinds(live.summary->warnings), warningKinds(expected.summary->warnings));
        }
    }

    void aFileThatIsShortenedOrReplacedIsReadAgain()
    {
        const Scratch scratch;
        const QString path = scratch.write(u"live.csv"_s, liveLog(LiveKind::Indexed, 100));
        Workspace workspace = followed(path);
        for (const QByteArray& log :
             {liveLog(LiveKind::Indexed, 50), liveLog(LiveKind::Indexed, 80).replace(" 10:", " 11:"),
              liveLog(LiveKind::Unnamed, 300)}) {
            scratch.write(u"live.csv"_s, log);
            QCOMPARE(catchUp(workspace), log.size());
            QCOMPARE(samplesText(*workspace.runs.front().run), samplesText(runsOf(log).front()));
        }
        scratch.write(u"live.csv"_s, {});
        catchUp(workspace);
        QCOMPARE(workspace.runs.front().run->samplers.front().times.size(), 300);
    }

    void aHoleAndANewDeviceAreNoticed()
    {
        const Scratch scratch;
        const QString path = scratch.write(u"live.csv"_s, liveLog(LiveKind::Indexed, 50));
        Workspace workspace = followed(path);
        QVERIFY(workspace.runs.front().summary->completeness.isComplete());
        appendTo(
            path,
            liveLog(LiveKind::Indexed, 3).replace("10:00:00", "10:00:50").mid(liveLog(LiveKind::Indexed, 0).size()));
        catchUp(workspace);
        QVERIFY(!workspace.runs.front().summary->completeness.isComplete());
        appendTo(path, "2026/03/04 10:00:50.403, 3, P0, 100 W, 300 W, 0x0\n");
        catchUp(workspace);
        QCOMPARE(workspace.runs.front().run->samplers.size(), 4);
    }

    void theLastLineCountsOnceTheWriterRests()
    {
        const Scratch scratch;
        const QByteArray log = "time,power [W]\n0,100.5\n1,100.5\n2,100.5\n3,100.5";
        Workspace workspace = followed(scratch.write(u"live.csv"_s, log));
        QCOMPARE(workspace.runs.front().summary->energy, 201);
        QVERIFY(workspace.runs.front().summary->notes.filter(u"line end"_s).isEmpty());
        QTRY_VERIFY_WITH_TIMEOUT((catchUp(workspace), workspace.runs.front().summary->energy == 301.5), 20'000);
        QCOMPARE(catchUp(workspace), 0);
    }

    void aPipeIsShownBeforeItEnds()
    {
        std::array<int, 2> ends{};
        QCOMPARE(pipe(ends.data()), 0);
        const QByteArray log = liveLog(LiveKind::Indexed, 60);
        QCOMPARE(write(ends[1], log.constData(), 5000), 5000);
        Workspace workspace = followed(u"/dev/fd/%1"_s.arg(ends[0]));
        QVERIFY(workspace.loadOptions.growing->hasOpenPipe());
        QCOMPARE(workspace.runs.front().run->samplers.size(), 3);
        QCOMPARE(write(ends[1], log.constData() + 5000, size_t(log.size() - 5000)), log.size() - 5000);
        for (const int end : ends)
            close(end);
        catchUp(workspace);
        QVERIFY(!workspace.loadOptions.growing->hasOpenPipe());
        QCOMPARE(samplesText(*workspace.runs.front().run), samplesText(runsOf(log).front()));
    }

    void aRecordingThatIsAppendedBecomesARun()
    {
        const Scratch scratch;
        const QString path = scratch.write(u"live.yaml"_s, SamplerText().document());
        Workspace workspace = followed(path);
        appendTo(path, SamplerText{.start = "2026-03-04 11:00:00"}.document());
        catchUp(workspace);
        QCOMPARE(workspace.runs.size(), 2);
    }
};

HWS_TEST_SUITE(FollowingTest)
#include "following_test.moc"
