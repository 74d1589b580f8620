#include "core/analysis/findings/run_findings.h"
#include "core/analysis/matrix/matrix.h"
#include "core/opening/nodes.h"
#include "core/workspace/presentation.h"
#include "tests/core/report_program.h"
#include "tests/support/checks.h"
#include "tests/support/recordings.h"
#include "tests/support/suite.h"
#include <QJsonArray>
#include <random>

using namespace hws;
using namespace hws::test;

namespace {

QByteArray profile(const std::vector<std::pair<QByteArray, double>>& stages)
{
    QByteArrayList items;
    for (const auto& [name, seconds] : stages)
        items << "{\"name\": \"" + name + "\", \"wall_time_s\": " + QByteArray::number(seconds) + '}';
    return "{\"stages\": [" + items.join(", ") + "]}";
}

/// The runs are called 0, 1 and so on.
QByteArray compared(const QByteArrayList& contents)
{
    const Scratch scratch;
    QStringList arguments{u"--compare"_s};
    for (const QByteArray& text : contents)
        arguments << scratch.write(QString::number(arguments.size() - 1), text);
    return callReport(arguments).output;
}

} // namespace

class HonestComparisonTest : public QObject
{
    Q_OBJECT

private slots:

    void failuresLeadAndThenWhatExplainsTheTotal()
    {
        const QByteArray usual = profile({{"load", 1}, {"solve", 100}});
        HWS_CONTAINS(
            compared({usual, profile({{"load", 2}, {"check", 50}, {"solve", 100}})}),
            "1 against 0: 50.5% slower\n\n  check: runs through only in 1, where it takes 50 s\n  load: 100.0% slower");
        HWS_CONTAINS(compared({usual, profile({{"a", 50}, {"b", 51}})}), "The runs share no phase.");
        const QByteArray crashed =
            compared({usual, "{\"stages\": [{\"name\": \"load\", \"wall_time_s\": 1, \"error\": \"x\"}]}"});
        HWS_CONTAINS(crashed, "Key differences\n  The figures of 1 are incomplete: the stage load failed.");
        QVERIFY(!crashed.contains("No phase differs") && !crashed.contains("best"));
        HWS_CONTAINS(compared({usual, profile({{"load", 1}, {"solve", 49.5}}), profile({{"load", 1}, {"solve", 201}})}),
                     "1: 50.0% faster\n  2: 100.0% slower");
    }

    void halfAFileIsNoSaving()
    {
        const QByteArray whole = fileContents(dataPath(u"hws/mpi_4_ranks.yaml"_s));
        for (const qsizetype size : {whole.size() / 2, whole.indexOf("rank: 1")}) {
            const QByteArray shown = compared({whole, whole.first(size)});
            HWS_CONTAINS(shown, "the energy cannot be compared");
            QVERIFY(!shown.contains("less energy") && !shown.contains("best"));
        }
    }

    void aStatedSpreadMakesAChangeInconclusive()
    {
        const auto log = [](const QByteArray& seconds) {
            return QByteArray(
                " Performance counter stats for './a' (5 runs):\n\n  1,000  page-faults  ( +-  1.00% )\n\n  " +
                seconds + " +- 0.20 seconds time elapsed  ( +- 20.00% )\n");
        };
        const Scratch scratch;
        const Finished gate = callReport({u"--compare"_s, u"--fail-above=time=5"_s, scratch.write(u"a"_s, log("1.00")),
                                          scratch.write(u"b"_s, log("1.10"))});
        QCOMPARE(gate.exitCode, 4);
        // With 8 degrees of freedom, t is 2.306.
        HWS_CONTAINS(gate.output, "10.0% slower (within the noise: -55.2% to +75.2%)");
        QVERIFY(!gate.output.contains("best") && !gate.output.contains("worst"));
    }

    void groupsAreNamedByTheirFoldersAndWarnedOfOnce()
    {
        const Scratch scratch;
        for (int run = 0; run < 20; ++run)
            scratch.write(u"%1/run%2.yaml"_s.arg(run < 10 ? u"before"_s : u"after"_s).arg(run % 10),
                          SamplerText{.energy = "0, 85, " + QByteArray::number(165 + run)}.document());
        const QStringList arguments{u"--compare"_s, u"--baseline"_s, scratch.path(u"before"_s),
                                    scratch.path(u"after"_s)};
        const Finished text = callReport(arguments);
        HWS_CONTAINS(text.output, "after against before: the same time");
        HWS_CONTAINS(text.output, "after/run3");
        QCOMPARE(text.errors.count("the energy counter says"), 1);
        QCOMPARE(text.output.count("the energy counter says"), 1);
        QCOMPARE(callReport(arguments + QStringList{u"--format=json"_s}).json().value(u"changes")[0][u"run"].toString(),
                 u"run0 (2)"_s);
    }

    void aFoldersEarliestRunIsItsBaseline()
    {
        const Scratch scratch;
        scratch.write(u"after.yaml"_s, SamplerText{.start = "2026-03-04 11:00:00"}.document());
        scratch.write(u"before.yaml"_s, SamplerText().document());
        Workspace workspace = workspaceFrom({scratch.path()});
        makeEarliestBaseline(workspace, scratch.path());
        QCOMPARE(workspace.findRun(workspace.baseline)->label, u"before"_s);
    }

    void aReportHoldsTheVerdictAndWhatWasLeftOut()
    {
        const Scratch scratch;
        const QString old = scratch.write(u"old.yaml"_s, SamplerText().document());
        const QString worse = scratch.write(u"new/a.yaml"_s, SamplerText{.power = "150, 150, 150"}.document());
        const QString page = scratch.path(u"gate.html"_s);
        for (const QString& action : {u"--export-html"_s, u"--compare"_s}) {
            QCOMPARE(
                callReport({action, u"--baseline"_s, old, worse, u"--fail-above=energy=5"_s, u"-o"_s, page}).exitCode,
                3);
            HWS_CONTAINS(reportIndex(fileContents(page)), "Verdict: fail");
            QVERIFY(QFile::remove(page));
        }
        scratch.write(u"new/crashed.yaml"_s, "");
        QCOMPARE(callReport({u"--baseline"_s, old, scratch.path(u"new"_s), u"--fail-above=energy=99"_s, u"-o"_s, page})
                     .exitCode,
                 1);
        HWS_CONTAINS(reportIndex(fileContents(page)), "crashed.yaml: the file is empty");
        HWS_CONTAINS(reportIndex(fileContents(page)), "No verdict");
        QVERIFY(!reportIndex(fileContents(page)).contains(scratch.path().toUtf8()));
    }

    void ourOutputsAndScriptsAreNoRecordings()
    {
        for (const QString& input : {u"hws/before.yaml"_s, u"logs/nvidia_smi.csv"_s, u"perf/interval.txt"_s}) {
            const Scratch scratch;
            const QString path = scratch.write(u"a"_s, fileContents(dataPath(input)));
            QCOMPARE(callReport({path}).exitCode, 0);
            QCOMPARE(callReport({u"--export-plots"_s, scratch.path(), path}).exitCode, 0);
            QCOMPARE(callReport({u"--export-data"_s, path, u"-o"_s, scratch.path(u"data"_s)}).exitCode, 0);
            for (const QString& action : {u"--summary"_s, u"--compare"_s, u"--analyze"_s}) {
                for (const QString& format : {u"text"_s, u"json"_s, u"csv"_s, u"markdown"_s})
                    QCOMPARE(
                        callReport({action, path, path, u"--format"_s, format, u"-o"_s, scratch.path(action + format)})
                            .exitCode,
                        0);
            }
            scratch.write(u"plot.py"_s,
                          "times = run['time_points']\nkeys = {'time_points': {'unit': 's', 'values': [0]}}\n");
            scratch.write(u"notes.txt"_s,
                          "Look at device_identification: it should name the GPU, and time_points: too.\n");
            QCOMPARE(workspaceFrom({scratch.path()}).runs.size(), 1U);
        }
    }

    void ranksThatShareTheirNoiseRecordedOneDevice()
    {
        std::mt19937 random(3);
        const auto noisy = [&](double watts) {
            QByteArrayList times;
            QByteArrayList power;
            for (int sample = 0; sample < 60; ++sample) {
                times << QByteArray::number(sample);
                power << QByteArray::number((sample / 6 % 2 == 0 ? watts : watts / 3) + double(random() % 1000) / 100);
            }
            return SamplerText{.times = times.join(", "), .power = power.join(", ")};
        };
        const SamplerText node = noisy(300);
        QByteArray copies;
        QByteArray peers;
        for (int rank = 0; rank < 8; ++rank) {
            copies += rank < 4 ? node.onRank(rank) : QByteArray();
            peers += noisy(rank == 5 ? 400 : 300).onRank(rank);
        }
        const RunSummary repeated = summarise(runsOf(copies)[0]);
        QCOMPARE(repeated.likelyRanksPerNode, 4);
        HWS_CONTAINS(repeated.warnings.at(0).message, u"--ranks-per-node 4");
        Run job = runsOf(peers)[0];
        QCOMPARE(warningKinds(summarise(job).warnings), QStringList());

        assignNodes(job, 4);
        HWS_CONTAINS(job.warnings.at(0).message, u"Rank 5 · GPU 0 is left out of the energy as a copy");
        const Findings found = findInRun(workspaceOfRuns({job}).runs[0]);
        HWS_CONTAINS(found.findings.at(0).message, u"Rank 5 · GPU 0 stands out");
    }

    void pureNoiseIsRarelyAFinding()
    {
        std::mt19937 random(5);
        const auto noise = [&] {
            double sum = -6;
            for (int term = 0; term < 12; ++term)
                sum += double(random() % 10'000) / 10'000;
            return 1 + 0.03 * sum;
        };
        const auto findings = [&](int count, double odd) {
            std::vector<Run> runs;
            runs.reserve(size_t(count));
            for (int run = 0; run < count; ++run)
                runs.push_back({.label = u"run-%1"_s.arg(QChar(u'a' + run)),
                                .statedDuration = 100 * noise() * (run == 0 ? odd : 1),
                                .statedEnergy = 100 * noise()});
            const Workspace workspace = workspaceOfRuns(runs);
            return analyseMatrix(workspace.selectedRuns(), workspace.matrix).findings.empty() ? 0 : 1;
        };
        for (int count = 5; count <= 8; ++count) {
            int falseAlarms = 0;
            int hits = 0;
            for (int campaign = 0; campaign < 1000; ++campaign) {
                falseAlarms += findings(count, 1);
                hits += findings(count, 1.6);
            }
            QVERIFY2(falseAlarms <= 50 && hits > 950,
                     qPrintable(u"%1 runs: %2, %3"_s.arg(count).arg(falseAlarms).arg(hits)));
        }
    }
};

HWS_TEST_SUITE(HonestComparisonTest)
#include "honest_comparison_test.moc"
