#include "core/analysis/io_totals.h"
#include "core/export/summary_data.h"
#include "core/workspace/cut_runs.h"
#include "core/workspace/heatmap/heatmap.h"
#include "tests/core/report_program.h"
#include "tests/support/checks.h"
#include "tests/support/recordings.h"
#include "tests/support/sanitizers.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QtEndian>

using namespace hws;
using namespace hws::test;

class DarshanCountersTest : public QObject
{
    Q_OBJECT

    static QString textPath() { return dataPath(u"darshan/synthetic.parser.txt"_s); }
    static QByteArray text() { return fileContents(textPath()); }
    static QByteArray withoutHeatmap()
    {
        return text().first(text().indexOf("# HEATMAP module data")).replace("# HEATMAP module:", "#");
    }

    static QJsonValue summaryOf(const Workspace& workspace)
    {
        return QJsonDocument::fromJson(summaryJson(workspace))[u"runs"][0];
    }
    static QJsonValue summaryOf(const QByteArray& log) { return summaryOf(workspaceOfRuns(runsOf(log))); }

    static Heatmap heatmapOf(Workspace workspace, const HeatmapOptions& options)
    {
        workspace.heatmap = options;
        return buildHeatmap(workspace, buildCatalog(workspace), 5);
    }

    /// Summarises a binary log of 2,000 bytes. Each shell script that is not empty stands in for one of the parsers.
    static Finished withParsers(const QByteArray& counters, const QByteArray& trace, qsizetype size = 2000)
    {
        const Scratch scratch;
        for (const auto& [name, script] :
             {std::pair(u"darshan-parser"_s, counters), {u"darshan-dxt-parser"_s, trace}}) {
            if (!script.isEmpty())
                QFile::setPermissions(scratch.write(name, "#!/bin/sh\nPATH=/usr/bin:/bin\n" + script),
                                      QFile::ReadOwner | QFile::ExeOwner);
        }
        QByteArray log = QByteArray("3.41\0\0\0\0"
                                    "75d",
                                    11)
                             .leftJustified(2000, '\0');
        qToLittleEndian<quint64>(1500, log.data() + 48);
        qToLittleEndian<quint64>(500, log.data() + 56);
        return callReport({u"--summary"_s, u"--format=json"_s, scratch.write(u"my job's.darshan"_s, log.first(size))},
                          u"PATH='%1'"_s.arg(scratch.path()));
    }

private slots:
    void theCountersGiveTheTotals()
    {
        for (const QByteArray& log : {text(), text().replace("\n", "\r\n"), text().trimmed(),
                                      text().replace('\t', "   "), QByteArray("My job\n\n" + text())}) {
            const QJsonValue run = summaryOf(log);
            QCOMPARE(run[u"warnings"], QJsonValue(QJsonArray()));
            QCOMPARE(run[u"duration_s"].toDouble(), 5);
            QCOMPARE(run[u"io"][u"files"].toInt(), 3);
            QCOMPARE(run[u"io"][u"layers"].toObject(), QJsonDocument::fromJson(R"({
                "posix": {"read_ops": 3, "read_bytes": 1500, "write_ops": 6, "write_bytes": 6000000000, "active_ranks": 2},
                "mpiio": {"read_ops": null, "read_bytes": 0, "write_ops": 3, "write_bytes": 6000000000, "active_ranks": null},
                "stdio": {"read_ops": 0, "read_bytes": 0, "write_ops": 2, "write_bytes": 80, "active_ranks": 1}})")
                                                           .object());
        }
        QCOMPARE(ioTotals(*runsOf(text()).front().io).front().files.back().first, u"/scratch/out, final.h5");
    }

    void binsAreSpreadAndHoldNoOperations()
    {
        Workspace workspace = workspaceFrom({textPath()});
        const Heatmap bytes = heatmapOf(workspace, {.rankBins = 2});
        QCOMPARE(bytes.what, u"io.bytes");
        QCOMPARE(bytes.cells, (Values{0, 0, 2e9, 2e9, 2e9, 750, 750, 0, 0, 0}));
        HWS_CONTAINS(bytes.notes.join(u' '), u"no operation counts and no hosts");
        QCOMPARE(heatmapOf(workspace, {.rows = HeatmapOptions::Rows::Hosts}).rows.size(), 4);
        QCOMPARE(heatmapOf(workspace, {.timeBins = 1, .layers = HeatmapOptions::Layers::Stdio}).cells,
                 (Values{80, 0, 0, 0}));
        HWS_CONTAINS(errorOf([&] { heatmapOf(workspace, {.what = u"io.ops"_s}); }), u"no operation counts");

        cutRuns(workspace, {Range{0, 3}}, CutEnds::Exact);
        const QJsonValue cut = summaryOf(workspace)[u"io"][u"layers"][u"posix"];
        QCOMPARE(cut[u"write_bytes"].toDouble(), 2e9);
        QVERIFY(cut[u"write_ops"].isNull());
        const QJsonValue ofRank = summaryOf(workspaceFrom({textPath()}, {.ranks = {3}}))[u"io"][u"layers"];
        QCOMPARE(ofRank.toObject().keys(), QStringList{u"posix"_s});
        QCOMPARE(ofRank[u"posix"][u"write_bytes"].toDouble(), 0);
    }

    void theAdviceFitsTheLog()
    {
        const auto advice = [](const QByteArray& log) { return runsOf(log).front().warnings.at(0).message; };
        QCOMPARE(summaryOf(withoutHeatmap())[u"io"][u"layers"][u"posix"][u"read_ops"].toInt(), 3);
        HWS_CONTAINS(advice(withoutHeatmap()), u"DXT_ENABLE_IO_TRACE");
        const QByteArray untraced =
            text().first(text().indexOf("# description")) + "# no DXT module data available for this Darshan log.\n";
        HWS_CONTAINS(advice(untraced), u"darshan-parser --show-incomplete");
        const QByteArray onlyStdio =
            QByteArray(untraced).replace("# POSIX", "# A").replace("# MPI-IO", "# B").replace("# HEATMAP", "# C");
        QVERIFY(!advice(onlyStdio).contains(u"DXT_ENABLE_IO_TRACE"));
    }

    void onlyAModuleThatIsUsedMakesADoubt()
    {
        const auto isComplete = [](QByteArray log, const QByteArray& before, const QByteArray& module) {
            log.replace(before, "# *WARNING*: The " + module + " module contains incomplete data!\n" + before);
            return summaryOf(log)[u"complete"].toBool();
        };
        QVERIFY(isComplete(text(), "# STDIO module data", "LUSTRE"));
        QVERIFY(!isComplete(text(), "# HEATMAP module data", "STDIO"));
        QVERIFY(
            isComplete(fileContents(dataPath(u"darshan/synthetic.dxt.txt"_s)), "# DXT_POSIX module data", "LUSTRE"));
    }

    void aCutIsToldUnlessItFallsBetweenTheLastRecords()
    {
        const QByteArray whole = text();
        const qsizetype secondBins = whole.indexOf("HEATMAP\t0\t7\tHEATMAP_F", whole.indexOf("heatmap:STDIO"));
        const qsizetype lastOfFirst = whole.lastIndexOf("HEATMAP\t", secondBins - 1);
        for (qsizetype size = 0; size < whole.lastIndexOf("\nHEATMAP\t") + 30; ++size) {
            const QByteArray log = whole.first(size);
            std::vector<Run> runs;
            if (!errorOf([&] { runs = runsOf(log); }).isEmpty())
                continue;
            const bool endsRecord = size > lastOfFirst && log.trimmed().split('\n').back().contains("WRITE_BIN_2");
            QVERIFY2(endsRecord || std::ranges::any_of(runs.front().warnings, &Warning::losesData),
                     QByteArray::number(size));
        }
    }

    void aDamagedRowIsRefused()
    {
        HWS_CONTAINS(errorOf([] { runsOf(text().replace("2.500000", "2,500000")); }), u"no plain number");
        HWS_CONTAINS(errorOf([] { runsOf(text().replace("POSIX_OPENS\t4", "POSIX_OPENS\t")); }), u"no plain number");
        HWS_CONTAINS(errorOf([] { runsOf(text().replace("POSIX_READS", "")); }), u"no counter");
        HWS_CONTAINS(errorOf([] { runsOf(text().replace("nprocs: 4", "nprocs: 3")); }), u"the rank");
        HWS_CONTAINS(errorOf([] { runsOf(text().replace("READ_BIN_1", "READ_BIN_7")); }), u"does not follow");
    }

    void aBinaryLogGoesThroughBothParsers()
    {
        if (isUnderTsan || isUnderQemu)
            QSKIP("QProcess starts its child in a way that TSan and qemu lack");
        const QByteArray trace = "cat '" + dataPath(u"darshan/synthetic.dxt.txt"_s).toUtf8() + "'";
        const QByteArray withOption = R"(test "$1" = --show-incomplete && test -f "$2" && )";
        const QByteArray counters = "sed 's/# LUSTRE module:/# DXT_POSIX module:/' '" + textPath().toUtf8() + "'";
        const Finished both = withParsers(withOption + counters, withOption + trace);
        QCOMPARE(both.errors, "");
        const QJsonValue io = QJsonValue(both.json())[u"runs"][0][u"io"];
        QCOMPARE(io[u"hosts"].toArray().size(), 2);
        QCOMPARE(io[u"layers"][u"stdio"][u"write_bytes"].toInt(), 80);
        // A parser that does not know the option.
        HWS_CONTAINS(withParsers({}, R"(test -f "$1" && )" + trace).output, "node-a");
        HWS_CONTAINS(withParsers(counters + "; echo 'Error: failed to parse' >&2", trace).output,
                     "\"complete\": false");

        const Finished failed = withParsers("echo 'unknown version' >&2; exit 255", {});
        QCOMPARE(failed.exitCode, 1);
        HWS_CONTAINS(failed.errors, "status 255 (unknown version)");
        HWS_CONTAINS(withParsers({}, {}).errors, R"(my job'\''s.darshan' > 'my job'\''s.txt')");
        HWS_CONTAINS(withParsers("exit 255", {}, 1800).errors, "the log is cut: it has 1,800 of its 2,000 bytes");
        HWS_CONTAINS(withParsers(counters, {}, 1800).errors, "the log is cut");
        HWS_CONTAINS(withParsers("exit 255", {}, 100).errors, "the log is cut");
    }

    void matchesTheRealHeatmaps()
    {
        const QString list = externalSamplePath(u"darshan-heatmap/expected.json"_s);
        if (!QFile::exists(list))
            QSKIP("The real logs are not here.");
        const QJsonObject files = QJsonDocument::fromJson(fileContents(list)).object();
        for (const QString& name : files.keys()) {
            const Workspace workspace = workspaceFrom({externalSamplePath(u"darshan-heatmap/"_s + name)});
            const QJsonValue run = summaryOf(workspace);
            QCOMPARE(run[u"warnings"], QJsonValue(QJsonArray()));
            QCOMPARE(run[u"duration_s"], files[name][u"run_time_s"]);
            const QJsonObject layers = files[name][u"layers"].toObject();
            for (const QString& layer : layers.keys()) {
                const QJsonValue totals = run[u"io"][u"layers"][layer.toLower()];
                QCOMPARE(totals[u"read_bytes"], layers[layer][u"counter_read_bytes"]);
                QCOMPARE(totals[u"write_bytes"], layers[layer][u"counter_write_bytes"]);
                QCOMPARE(totals[u"active_ranks"].toInt(), layers[layer][u"ranks"].toArray().size());
                const auto choice =
                    HeatmapOptions::Layers(HeatmapOptions::layerWords.toString().split(u' ').indexOf(layer.toLower()));
                const Heatmap writes = heatmapOf(
                    workspace, {.timeBins = 1, .layers = choice, .operations = HeatmapOptions::Operations::Writes});
                for (size_t rank = 0; rank < writes.rows.size(); ++rank)
                    QCOMPARE(writes.cells[rank], layers[layer][u"write_by_rank"][QString::number(rank)].toDouble());
            }
            QVERIFY(std::ranges::max(heatmapOf(workspace, {}).cells) > 0);
        }
    }
};

HWS_TEST_SUITE(DarshanCountersTest)
#include "darshan_counters_test.moc"
