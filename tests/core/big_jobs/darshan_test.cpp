#include "core/analysis/io_totals.h"
#include "core/analysis/statistics/statistics.h"
#include "core/workspace/heatmap/heatmap.h"
#include "tests/core/big_jobs/opened_runs.h"
#include "tests/core/report_program.h"
#include "tests/support/files.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QTest>

#include <cmath>
#include <random>

using namespace hws;
using namespace hws::test;

class DarshanTest : public QObject
{
    Q_OBJECT

    static QString tracePath() { return dataPath(u"darshan/synthetic.dxt.txt"_s); }
    static QByteArray trace() { return fileContents(tracePath()); }

    static Values cellsOf(Workspace workspace, const HeatmapOptions& options)
    {
        workspace.heatmap = options;
        return buildHeatmap(workspace, buildCatalog(workspace), 10).cells;
    }

private slots:
    void readsEveryLayoutOfARow()
    {
        const Run run = runsIn(trace()).at(0);
        QVERIFY(run.warnings.empty());
        QCOMPARE(run.statedDuration, 5.0);
        QCOMPARE(run.io->hosts, (QStringList{u"node-b"_s, u"node-a"_s}));
        QCOMPARE(run.io->files, (QStringList{u"/scratch/out, final.h5"_s, u"/scratch/input"_s}));
        const auto layers = ioTotals(*run.io);
        QCOMPARE(layers.at(0).counts.readBytes, 1495U);
        QCOMPARE(layers.at(0).counts.writeBytes, 6442450954U);
        QCOMPARE(layers.at(1).counts.writeBytes, 6442450954U);
    }

    void readsTheFileAsPeopleKeepIt()
    {
        for (const QByteArray& text :
             {trace().replace("\n", "\r\n"), QByteArray("My job\n\n" + trace()), trace().trimmed(),
              trace().replace("1      6442450944", "1-4611686018427387904")}) {
            const Run run = runsIn(text).at(0);
            QVERIFY(run.warnings.empty());
            QCOMPARE(ioTotals(*run.io).at(0).counts.knownBytes(), 6442452449U);
        }
        QCOMPARE(runsIn(trace() + trace()).size(), 2U);
    }

    /// Long enough to be read in many pieces, and with columns that change from one record to the next.
    void aLongTraceKeepsItsOrderColumnsAndLines()
    {
        constexpr int records = 12;
        constexpr int rows = 4000;
        QByteArray text = "# darshan log version: 3.41\n# nprocs: 12\n# DXT_POSIX module data\n";
        for (int rank = 0; rank < records; ++rank) {
            const bool hasOffset = rank % 3 != 1;
            text += u"# DXT, file_id: 1, file_name: /a\n# DXT, rank: %1, hostname: n\n# DXT, write_count: %2, "
                    u"read_count: 0\n"
                    u"# Module Rank Wt/Rd Segment %3 Length Start(s) End(s)\n"_s.arg(rank)
                        .arg(rows)
                        .arg(hasOffset ? u"Offset"_s : QString())
                        .toUtf8();
            for (int row = 0; row < rows; ++row)
                text += u" X_POSIX %1 write %2 %3 %4 0.1000 0.2000\n"_s.arg(rank)
                            .arg(row)
                            .arg(hasOffset ? u"77"_s : QString())
                            .arg(rank * rows + row)
                            .toUtf8();
        }
        const Run run = runsIn(text).at(0);
        QVERIFY(run.warnings.empty());
        QCOMPARE(run.io->operations.size(), size_t(records * rows));
        for (size_t index = 0; index < run.io->operations.size(); ++index)
            QCOMPARE(run.io->operations[index].bytes, index);
        const QString lastLine = u":%1: "_s.arg(text.count('\n') + 1);
        QVERIFY(errorOf([&] { runsIn(text + " X_POSIX 0 write\n"); }).contains(lastLine + u"this operation"_s));
        QVERIFY(errorOf([&] {
                    runsIn(text + QByteArray(2 << 20, '#') + '\n');
                }).contains(lastLine + u"the line is longer"_s));
    }

    void refusesByName_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("cause");
        QTest::newRow("ranks") << trace().replace("nprocs: 4", "nprocs: 2000000000") << u":6: nprocs"_s;
        QTest::newRow("rank") << trace().replace("nprocs: 4", "nprocs: 3") << u":18: the rank"_s;
        QTest::newRow("comma") << trace().replace("1.2500", "1,2500") << u"decimal point"_s;
        QTest::newRow("columns") << trace().replace("Segment          Offset", "Segment") << u":22: this operation"_s;
    }

    void refusesByName()
    {
        QFETCH(QByteArray, text);
        QFETCH(QString, cause);
        const QString refusal = errorOf([&] { runsIn(text); });
        QVERIFY2(refusal.contains(cause), qPrintable(refusal));
    }

    void saysWhyATraceIsMissing()
    {
        const auto said = [](const QByteArray& text) { return runsIn(text).at(0).warnings.at(0).message; };
        const QByteArray whole = trace();
        QVERIFY(
            said(whole.first(whole.indexOf("# DXT_POSIX")) + "# no DXT module data available for this Darshan log.\n")
                .contains(u"DXT_ENABLE_IO_TRACE"));
        QVERIFY(said(whole.first(whole.indexOf("# DXT, file_id"))).contains(u"--show-incomplete"));
        QVERIFY(said(whole.first(whole.indexOf(" X_POSIX       3   read"))).contains(u"2 of its 3 operations"));
        QVERIFY(said(whole + "# *WARNING*: The DXT_POSIX module contains incomplete data!\n").contains(u"incomplete"));
    }

    void aCutAtAnyByteIsToldAndNeverMisread()
    {
        const QByteArray whole = trace();
        const std::vector<IoOperation> all = runsIn(whole).at(0).io->operations;
        for (qsizetype size = 0; size < whole.size() - 1; ++size) {
            std::vector<Run> runs;
            if (!errorOf([&] { runs = runsIn(whole.first(size)); }).isEmpty())
                continue;
            QVERIFY2(isDoubted(runs.at(0)), QByteArray::number(size));
            const std::vector<IoOperation>& kept = runs[0].io->operations;
            for (size_t index = 0; index < kept.size(); ++index)
                QVERIFY(kept[index].bytes == all[index].bytes && kept[index].end == all[index].end);
        }
    }

    void damageIsRefusedOrBinnedWhole()
    {
        std::mt19937 random(11);
        for (int round = 0; round < 300; ++round) {
            QByteArray text = trace();
            text[qsizetype(random() % size_t(text.size()))] = "0123456789-.e#\n "[random() % 16];
            std::vector<Run> runs;
            if (!errorOf([&] { runs = runsIn(text); }).isEmpty() || runs[0].io->operations.empty())
                continue;
            const HeatmapOptions oneCell{.timeBins = 1, .rankBins = 1, .layers = HeatmapOptions::Layers::Both};
            QCOMPARE(cellsOf(workspaceOfRuns(runs), oneCell), Values{double(runs[0].io->operations.size())});
        }
    }

    void binsOperationsWhereTheyStart()
    {
        using Options = HeatmapOptions;
        const Workspace workspace = workspaceFrom({tracePath()});
        QCOMPARE(cellsOf(workspace, {.timeBins = 2}), (Values{1, 0, 0, 0, 0, 0, 2, 1}));
        QCOMPARE(cellsOf(workspace, {.timeBins = 1, .rankBins = 2, .layers = Options::Layers::Both}), (Values{1, 4}));
        QCOMPARE(cellsOf(workspace, {.what = u"io.bytes"_s,
                                     .timeBins = 1,
                                     .rows = Options::Rows::Hosts,
                                     .operations = Options::Operations::Reads}),
                 (Values{100, 1395}));
        const Workspace huge = workspaceOfRuns(runsIn(trace().replace("nprocs: 4", "nprocs: 50000000")));
        QCOMPARE(cellsOf(huge, {.timeBins = 1}).size(), 100'000U);
    }

    void sharesTheClockOfAnHwsRun()
    {
        Sampler gpu = gpuDrawing(0, 0, Values(20, 100));
        gpu.originNs = (1772618400LL - 3) * 1'000'000'000;
        Workspace workspace = workspaceOfRuns({{.samplers = {gpu}}, runsIn(trace()).at(0)});
        workspace.alignment.mode = Alignment::Mode::Clock;
        workspace.heatmap.what = u"io.ops"_s;
        QCOMPARE(buildHeatmap(workspace, buildCatalog(workspace), 5).timeRange(), (Range{3, 8}));
    }

    void ratesSpreadTheBytesAndStayOutOfTheSummary()
    {
        const Sampler rates = runsIn(trace()).at(0).samplers.at(0);
        const Series& writes = *rates.findSeries(u"io", u"posix_write_rate");
        QVERIFY(std::abs(*rangeStatistics(rates, writes, {1, 2}).mean - 3072) < 1e-6);
        QCOMPARE(rangeStatistics(rates, writes, {3, 4}).maximum, 0.0);
        const QJsonValue run =
            callReport({u"--summary"_s, u"--format=json"_s, tracePath()}).json()[u"runs"].toArray().at(0);
        QCOMPARE(run[u"samplers"], QJsonValue(QJsonArray()));
        QCOMPARE(run[u"io"][u"layers"][u"mpiio"][u"write_bytes"].toInteger(), 6442450954);
    }

    void matchesTheRealTraces()
    {
        const QString list = externalSamplePath(u"darshan/expected.json"_s);
        if (!QFile::exists(list))
            QSKIP("The real traces are not here.");
        const QJsonObject files = QJsonDocument::fromJson(fileContents(list)).object();
        for (const QString& name : files.keys()) {
            const QJsonValue expected = files[name];
            const Workspace workspace = workspaceFrom({externalSamplePath(u"darshan/"_s + name)});
            const Run& run = *workspace.runs.at(0).run;
            QCOMPARE(run.io->rankCount, expected[u"ranks"].toInt());
            QCOMPARE(run.statedDuration, expected[u"run_time_s"].toDouble());
            QCOMPARE(QJsonArray::fromStringList(run.io->hosts), expected[u"hosts"].toArray());
            QCOMPARE(run.io->files.size(), expected[u"files"].toInt());
            QCOMPARE(run.warnings.empty(), expected[u"records"].toInt() > 0);
            QCOMPARE(qsizetype(ioTotals(*run.io).size()), expected[u"modules"].toObject().size());
            for (const IoLayerTotals& layer : ioTotals(*run.io)) {
                const QJsonValue module =
                    expected[u"modules"][layer.layer == IoLayer::Posix ? u"DXT_POSIX" : u"DXT_MPIIO"];
                QCOMPARE(qint64(*layer.counts.readBytes), module[u"read_bytes"].toInteger());
                QCOMPARE(qint64(*layer.counts.writeBytes), module[u"write_bytes"].toInteger());
                QCOMPARE(qint64(*layer.activeRanks), module[u"ranks_with_ops"].toInteger());
                QJsonArray bins;
                for (const double count :
                     cellsOf(workspace, {.rankBins = 1, .layers = HeatmapOptions::Layers(layer.layer)}))
                    bins << count;
                QCOMPARE(bins, module[u"ops_in_10_time_bins"].toArray());
            }
        }
    }
};

HWS_TEST_SUITE(DarshanTest)
#include "darshan_test.moc"
