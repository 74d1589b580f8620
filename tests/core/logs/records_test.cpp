#include "core/readers/read_runs.h"
#include "tests/core/coverage/job_folder.h"
#include "tests/core/logs/log_text.h"
#include "tests/core/logs/made_rows.h"

using namespace hws;
using namespace hws::test;

namespace {

/// Apostrophes stand for quotes.
QByteArray jsonText(QByteArray text)
{
    return text.replace('\'', '"');
}

/// One for each of those seconds, for which "#" stands.
QByteArray jsonLines(int first, int last, const QByteArray& members)
{
    return linesOf(first, last, [&](int second) {
        return jsonText("{'time': '" + smiStamp(second).replace('/', '-') + "', " +
                        QByteArray(members).replace('#', QByteArray::number(second)) + '}');
    });
}

/// As drivers before 530 draw it.
QByteArray oldScreen(int second, const QByteArray& power = "100W / 250W")
{
    return "Mon Jun  1 " + smiStamp(second).mid(11, 8) +
           " 2026"
           "\n+------------------------------------------------------+\n"
           "| NVIDIA-SMI 352.99     Driver Version: 352.99         |\n"
           "|   0  Tesla K80           Off  | 0000:00:1E.0     Off |                    0 |\n"
           "| N/A   40C    P0   " +
           power + " |     55MiB / 11519MiB |     99%      Default |\n";
}

QByteArray screensAt(const QList<int>& seconds)
{
    QByteArray text;
    for (const int second : seconds)
        text += oldScreen(second);
    return text;
}

const QByteArray carbonHeader = "timestamp,project_name,run_id,duration,emissions,energy_consumed,pue\n";

} // namespace

class RecordsTest : public QObject
{
    Q_OBJECT

private slots:

    void recordsOfAnyLayoutGiveTheirEnergy_data()
    {
        QTest::addColumn<QByteArray>("text");
        const QByteArray lines = jsonLines(0, 10, "'gpu': {'power_w': 100}, 'fan': NaN");
        const QByteArray list = QByteArray(lines).replace('\n', ',').chopped(1);
        QTest::newRow("lines") << lines;
        QTest::newRow("array") << QByteArray('[' + list + ']');
        QTest::newRow("cut array") << QByteArray('[' + list + jsonText(", {'time': '2026"));
        QTest::newRow("within an object") << QByteArray(jsonText("{'tags': [{'a': 1}], 'rows': [") + list + "]}");
        QTest::newRow("below a title") << QByteArray("Monitoring\n" + lines);
        QTest::newRow("below a note") << QByteArray(jsonLines(0, 0, "'event': 'start', 'host': 'n1', 'cores': 8") +
                                                    lines);
        QTest::newRow("late key") << QByteArray(jsonLines(0, 4, "'power_w': 100") +
                                                jsonLines(5, 10, "'temp': 40, 'power_w': 100"));
    }

    void recordsOfAnyLayoutGiveTheirEnergy()
    {
        QFETCH(const QByteArray, text);
        const ReadLog log = readLog(text);
        QCOMPARE(log.run.kind, u"table");
        HWS_COMPARE_NEAR(log.summary.energy, 1000, 1e-6);
    }

    void aDamagedRecordIsNamedByItsLine()
    {
        const ReadLog log = readLog(jsonLines(0, 4, "'power_w': 100") + jsonText("{'time': '2026-06\n") +
                                    jsonLines(6, 10, "'power_w': 100"));
        HWS_COMPARE_NEAR(log.summary.energy, 1000, 1e-6);
        QCOMPARE(log.run.warnings.size(), 1U);
        QCOMPARE(log.run.warnings.front().line, 6);
        HWS_CONTAINS(log.run.warnings.front().message, u"broken JSON");
    }

    void otherJsonIsRefused_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("cause");
        const QByteArray list = '[' + jsonLines(0, 3, "'power_w': 100").replace('\n', ',').chopped(1) + ']';
        const QByteArray keys =
            linesOf(0, 10'000, [](int key) -> QByteArray { return "'k" + QByteArray::number(key) + "': 1,"; });
        QTest::newRow("deep") << jsonText("{'a':").repeated(100'000) << "64 levels";
        QTest::newRow("deep lists") << QByteArray(100'000, '[') << "64 levels";
        QTest::newRow("wide") << jsonLines(0, 3, QByteArray(keys).replace('\n', ' ') + "'power_w': 1") << "10,000";
        QTest::newRow("two lists") << jsonText("{'a': " + list + ", 'b': " + list + '}') << "several lists";
        QTest::newRow("job's log") << jsonLines(0, 20, "'step': #, 'energy': -76.4") << "--events";
        QTest::newRow("trace") << jsonLines(0, 20, "'ph': 'C', 'args': {'power_w': 5}") << "no recording";
    }

    void otherJsonIsRefused()
    {
        QFETCH(const QByteArray, text);
        QFETCH(const QString, cause);
        HWS_CONTAINS(errorOf([&] { readLog(text); }), cause);
    }

    void aHugeFileOfRecordsIsRefused()
    {
        const Scratch scratch;
        const QString path = scratch.write(u"huge.jsonl"_s, jsonLines(0, 2000, "'power_w': 100"));
        QVERIFY(QFile::resize(path, qint64{2} << 30U));
        Input input = Input::open(path);
        ReadContext context;
        HWS_CONTAINS(errorOf([&] { readRuns(readerFor(input, {}), input, context); }), u"over 1 GiB");
    }

    void aFileThatIsCutInventsNoReading()
    {
        for (const QString& name :
             {u"records.jsonl"_s, u"wandb_events.jsonl"_s, u"nvidia_screens.txt"_s, u"nvidia_query.txt"_s}) {
            const QByteArray text = logText(name);
            for (qsizetype size = text.size() * 3 / 4; size < text.size(); size += 7) {
                const Run run = runsOf(text.first(size)).front();
                const Series* power = run.samplers.front().findSeries(SeriesRole::Power);
                QVERIFY2(power && power->values.extremes() == (Range{100, 100}), qPrintable(name));
            }
        }
    }

    void screensTellTheirSensorAndTheirLoad()
    {
        const Run run = runsOf(logText(u"nvidia_screens.txt"_s)).front();
        QCOMPARE(run.samplers[0].sensor.window, 1.0);
        QCOMPARE(run.samplers[0].findSeries(SeriesRole::Utilisation)->values[0], 93.0);
        QCOMPARE(run.samplers[1].sensor.window, 0.025);
        QVERIFY(!run.samplers[1].findSeries(SeriesRole::Utilisation));
        QCOMPARE(runsOf(logText(u"nvidia_query.txt"_s)).front().samplers[0].sensor.window, 1.0);
    }

    void screensAreCompleteOnlyAtAPace()
    {
        const auto isComplete = [](const QByteArray& text) {
            const JobFolder job;
            job.write(u"smi.txt"_s, text);
            return job.summary(u"smi.txt"_s)[u"complete"].toBool();
        };
        QList<int> faster{0, 60, 120, 180, 240};
        for (int screen = 0; screen < 50; ++screen)
            faster << 320 + screen / 10;
        QVERIFY(isComplete(screensAt(faster)));
        QVERIFY(!isComplete(screensAt({0, 100, 1000})));
        QVERIFY(!isComplete(screensAt({0, 20, 80, 100, 160, 180, 240})));
        const QByteArray failure = "Unable to determine the device handle for GPU0: Unknown Error\n";
        QVERIFY(!isComplete(screensAt({0, 1, 2, 3}) + failure.repeated(10)));
        QVERIFY(!readLog(oldScreen(0, "N/A /  N/A") + oldScreen(1, "N/A /  N/A") + oldScreen(2, "ERR! / 250W"))
                     .summary.energy);
        HWS_CONTAINS(errorOf([] { readLog(screensAt({0, 1000})); }), u"too few screens");
    }

    void aJobsOwnLogStaysThatBesideALogger_data()
    {
        QTest::addColumn<QByteArray>("text");
        const auto steps = [](int first, int last) {
            return linesOf(first, last, [](int step) -> QByteArray {
                return smiStamp(step).replace('/', '-') + " INFO step " + QByteArray::number(step) + " loss 0.5";
            });
        };
        QTest::newRow("JSON") << jsonLines(1, 99, "'step': #, 'loss': 0.5");
        QTest::newRow("JSON with a power") << jsonLines(1, 99, "'step': #, 'gpu_power_w': 50");
        QTest::newRow("a screen") << QByteArray(oldScreen(0) + steps(1, 99));
        QTest::newRow("screens") << QByteArray(oldScreen(0) + steps(1, 49) + oldScreen(50) + steps(50, 99) +
                                               oldScreen(99));
    }

    void aJobsOwnLogStaysThatBesideALogger()
    {
        QFETCH(const QByteArray, text);
        const JobFolder job;
        job.write(u"run/gpu.csv"_s, SmiLog{.noise = 0}.text());
        job.write(u"run/train.log"_s, text);
        const QJsonValue run = job.summary(u"run"_s);
        HWS_COMPARE_NEAR(run[u"energy_j"].toDouble(), 20'000, 50);
        QVERIFY(phaseNamed(run, u"step N"_s).isObject());
    }

    void aTrackerCountsInAFolderOnlyWithoutALogger()
    {
        const JobFolder job;
        job.write(u"run/emissions.csv"_s, logText(u"emissions.csv"_s));
        job.write(u"run/metrics.csv"_s, meterTable("accuracy", 50));
        HWS_COMPARE_NEAR(job.summary(u"run"_s)[u"energy_j"].toDouble(), 16'200, 1e-3);
        job.write(u"run/gpu.csv"_s, SmiLog{.noise = 0}.text());
        HWS_COMPARE_NEAR(job.summary(u"run"_s)[u"energy_j"].toDouble(), 20'000, 50);
    }

    void wandbGivesALedgerFromRowsThatTakeTurns()
    {
        const JobFolder job;
        job.write(u"system.csv"_s, "_timestamp,system.gpu.0.powerWatts,system.gpu.0.gpu,system.gpu.1.powerWatts,system."
                                   "gpu.1.gpu,system.cpu\n" +
                                       linesOf(0, 20, [](int row) -> QByteArray {
                                           const QByteArray stamp = QByteArray::number(firstOfJune + qint64{15} * row);
                                           return stamp + ",300,95,50,0,\n" + stamp + ".5,,,,,12";
                                       }));
        const QJsonValue run = job.summary(u"system.csv"_s);
        QVERIFY(run[u"complete"].toBool());
        HWS_COMPARE_NEAR(run[u"energy_j"].toDouble(), 105'000, 1);
        HWS_COMPARE_NEAR(run[u"waste_j"].toDouble(), 15'000, 1);
    }

    void codeCarbonGivesARunForEachId()
    {
        const std::vector<Run> runs = runsOf(carbonHeader + "2026-06-01T12:00:10,p,a,10,0.1,0.001,1.0\n"
                                                            "2026-06-01T12:00:15,p,b,5,0.1,0.002,1.5\n"
                                                            "2026-06-01T12:00:20,p,a,20,0.1,0.003,1.0\n");
        QCOMPARE(runs.size(), 2U);
        const Series* counter = runs[0].samplers.front().findSeries(SeriesRole::Energy);
        HWS_COMPARE_NEAR(counter->values.back(), 10'800, 1e-6);
        HWS_CONTAINS(counter->estimateNote, u"estimates");
        QCOMPARE(runs[0].samplers.front().originNs, firstOfJune * 1'000'000'000);
        QVERIFY(runs[0].warnings.empty());
        HWS_CONTAINS(runs[1].warnings.at(0).message, u"PUE of 1.5");
    }

    void codeCarbonsOldRowsAndTasksAreRuns()
    {
        const QByteArray rows = "2021-01-01T10:00:00,a,p,100,0.1,0.002\n2021-01-01T11:00:00,b,p,10,0.1,0.001\n";
        QCOMPARE(runsOf("timestamp,experiment_id,project_name,duration,emissions,energy_consumed\n" + rows).size(), 2U);
        QCOMPARE(runsOf("timestamp,task_name,run_id,duration,emissions,energy_consumed\n" + rows).size(), 2U);
    }

    void codeCarbonsTotalsThatStartOverAreInDoubt()
    {
        const Run run = runsOf(carbonHeader + "2026-06-01T12:00:20,p,a,20,0.1,0.001,1.0\n"
                                              "2026-06-01T12:00:30,p,a,10,0.1,0.002,1.0\n")
                            .front();
        HWS_CONTAINS(run.statedCompleteness.energyDoubt, u"start over");
    }

    void aMeterFileOfMlperfMayBeQuoted()
    {
        const QByteArray text = linesOf(0, 5, [](int second) {
            return jsonText("'Time','12-23-2020 10:26:0" + QByteArray::number(second) + "','Watts','20.0'");
        });
        QCOMPARE(readLog(text).run.kind, u"mlperf-power");
        HWS_COMPARE_NEAR(readLog(text).summary.energy, 100, 1e-6);
    }
};

HWS_TEST_SUITE(RecordsTest)
#include "records_test.moc"
