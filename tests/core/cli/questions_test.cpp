#include "core/analysis/findings/run_findings.h"
#include "core/analysis/matrix/matrix.h"
#include "core/analysis/statistics/change_points.h"
#include "core/workspace/opening/open_inputs.h"
#include "core/workspace/sides.h"
#include "core/workspace/trend.h"
#include "tests/core/report_program.h"
#include "tests/support/checks.h"
#include "tests/support/recordings.h"
#include "tests/support/suite.h"

#include <QDate>
#include <QDir>
#include <QJsonArray>

#include "core/export/trend_data.h"
#include <random>

using namespace hws;
using namespace hws::test;

namespace {

QByteArray steadyRun(double seconds, double watts, const QByteArray& more = {})
{
    QByteArrayList times;
    for (int sample = 0; sample <= 20; ++sample)
        times << QByteArray::number(seconds * sample / 20);
    return SamplerText{.times = times.join(", "),
                       .power = QByteArrayList(21, QByteArray::number(watts, 'g', 12)).join(", "),
                       .more = more}
        .document();
}

/// 500 iterations of a second at 100 W, of which the one with the index 136 takes three.
QByteArray iteratingRun(bool isNumbered)
{
    QByteArrayList starts;
    QByteArrayList names;
    for (int index = 0; index < 500; ++index) {
        starts << QByteArray::number(index > 136 ? index + 2 : index);
        names << (isNumbered ? QByteArray("\"step " + QByteArray::number(index) + '"') : QByteArray("\"iteration\""));
    }
    QByteArrayList times;
    for (int second = 0; second <= 502; ++second)
        times << QByteArray::number(second);
    return SamplerText{.times = times.join(", "),
                       .power = QByteArrayList(503, "100").join(", "),
                       .eventTimes = starts.join(", "),
                       .eventNames = names.join(", ")}
        .document();
}

/// Idle at 50 W for 4 s, and then from 5 s to 10 s at 250 W: 1,600 J.
QByteArray idlingRun()
{
    return SamplerText{.times = "0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10",
                       .power = "50, 50, 50, 50, 50, 250, 250, 250, 250, 250, 250",
                       .eventTimes = "0, 4, 5",
                       .eventNames = R"("idle", "ramp", "solve")"}
        .document();
}

QJsonValue resultOf(const QStringList& arguments)
{
    return callReport(arguments + QStringList{u"--format"_s, u"json"_s}).json();
}

Values noisyHistory(size_t count, std::mt19937& random)
{
    std::normal_distribution noise(100.0, 2.0);
    Values values(count);
    std::ranges::generate(values, [&] { return noise(random); });
    return values;
}

} // namespace

class QuestionsTest : public QObject
{
    Q_OBJECT

private slots:
    void aSlowIterationIsAFinding()
    {
        const Scratch scratch;
        const QByteArray plain = callReport({u"--summary"_s, scratch.write(u"a.yaml"_s, iteratingRun(false))}).output;
        HWS_CONTAINS(plain, "Occurrence 137 of iteration takes 3 s, 3.0 times the median of 1 s.");
        HWS_CONTAINS(plain.simplified(), "iteration 1 s 1 s to 1 s 3 s 100.0 J 100.0 J to 100.0 J 300.0 J");

        const QString numbered = scratch.write(u"b.yaml"_s, iteratingRun(true));
        for (const QStringList& action : {QStringList{u"--summary"_s}, QStringList{u"--compare"_s, numbered}}) {
            const QByteArray text = callReport(action + QStringList{numbered}).output;
            HWS_CONTAINS(text, "step N");
            QVERIFY(!text.contains("step 7") && !text.contains("too short"));
        }
        HWS_CONTAINS(callReport({u"--analyze"_s, numbered}).output, "step 136 takes 3 s");
        QCOMPARE(resultOf({u"--summary"_s, numbered})[u"runs"][0][u"phases"].toArray().size(), 500);
    }

    void sizesThatDoubleAreNoIterations()
    {
        const Workspace workspace = workspaceOfRuns(
            runsOf(SamplerText{.times = "0, 5, 600",
                               .eventTimes = "0, 1, 3, 7, 15, 31, 63, 127, 255, 511",
                               .eventNames = R"("n1", "n2", "n4", "n8", "n16", "n32", "n64", "n128", "n256", "end")"}
                       .document()));
        QCOMPARE(workspace.runs.front().summary->shownPhases.size(), 10);
        QVERIFY(findInRun(workspace.runs.front()).findings.empty());
    }

    void whatFollowsTheLastEventIsNoSlowIteration()
    {
        const Workspace workspace =
            workspaceOfRuns(runsOf(SamplerText{.times = "0, 5, 60",
                                               .eventTimes = "0, 1, 2, 3, 4, 5, 6, 7, 8, 9",
                                               .eventNames = QByteArrayList(10, "\"a\"").join(", ")}
                                       .document()));
        QVERIFY(findInRun(workspace.runs.front()).findings.empty());
    }

    void idleAndWorkStandBesideTheEnergy()
    {
        const Scratch scratch;
        const QString file = scratch.write(u"a.yaml"_s, idlingRun());
        for (const QString& idle : {u"idle"_s, u"0.5:3"_s, u":4"_s}) {
            const QJsonValue run = resultOf(
                {u"--summary"_s, file, u"--idle"_s, idle, u"--work=solve:2e3:token"_s, u"--work=8"_s})[u"runs"][0];
            QCOMPARE(run[u"energy_j"].toDouble(), 1600);
            QCOMPARE(run[u"idle_power_w"].toDouble(), 50);
            QCOMPARE(run[u"energy_above_idle_j"].toDouble(), 1100);
            QCOMPARE(run[u"energy_per_work_j"].toDouble(), 200);
            QCOMPARE(run[u"phases"][2][u"energy_above_idle_j"].toDouble(), 1000);
            QCOMPARE(run[u"phases"][2][u"energy_per_work_j"].toDouble(), 0.625);
            QCOMPARE(run[u"phases"][2][u"work_unit"].toString(), u"token"_s);
        }
        QCOMPARE(
            resultOf({u"--compare"_s, file, file, u"--idle=idle"_s})[u"runs"][1][u"energy_above_idle_j"].toDouble(),
            1100);
        HWS_CONTAINS(callReport({u"--summary"_s, file, u"--work=solve:2e3:token"_s}).output, "0.625 J/token");
        for (const QString& wrong :
             {u"--idle=rest"_s, u"--idle=20:30"_s, u"--work=train:5"_s, u"--work=tokens"_s, u"--range=20:"_s})
            QCOMPARE(callReport({u"--summary"_s, file, wrong}).exitCode, 1);
        for (const QString& wrong : {u"--work=0"_s, u"--work=solve:"_s, u"--range=3:1"_s, u"--max-slowdown=1"_s})
            QCOMPARE(callReport({u"--summary"_s, file, wrong}).exitCode, 2);
    }

    void adjoiningRangesAddUp()
    {
        const Scratch scratch;
        const QString file = scratch.write(u"a.yaml"_s, idlingRun());
        const QJsonValue early = resultOf({u"--summary"_s, file, u"--range=:4.5"_s})[u"runs"][0];
        const QJsonValue late = resultOf({u"--summary"_s, file, u"--range=4.5:"_s})[u"runs"][0];
        QCOMPARE(early[u"energy_j"].toDouble(), 250);
        QCOMPARE(late[u"energy_j"].toDouble(), 1350);
        QCOMPARE(late[u"duration_s"].toDouble(), 5.5);
        QCOMPARE(late[u"phases"][0][u"name"].toString(), u"ramp"_s);
        QVERIFY(early[u"complete"].toBool() && late[u"complete"].toBool());
        QCOMPARE(early[u"samplers"][0][u"peak_power_w"].toDouble(), 50);
        QCOMPARE(callReport({u"--export-data"_s, file, u"--range=2.5:5"_s}).output.count('\n'), 4);
    }

    void aRangeOfAPerfLogDropsItsTotals()
    {
        const QJsonValue run =
            resultOf({u"--summary"_s, dataPath(u"perf/interval.csv"_s), u"--range=:1.5"_s})[u"runs"][0];
        QCOMPARE(run[u"duration_s"].toDouble(), 1.5);
        QCOMPARE(run[u"totals"], QJsonValue(QJsonObject()));
    }

    void aRangeHidesNoDeviceThatDied()
    {
        const Scratch scratch;
        const SamplerText dead{.device = "gpu_nvidia_device_1",
                               .eventTimes = "0, 10",
                               .eventNames = R"("sampling_started", "sampling_stopped")"};
        const QString file = scratch.write(u"a.yaml"_s, idlingRun() + dead.document());
        for (const QString& range : {u"--range=1:"_s, u"--range=6:"_s})
            QCOMPARE(resultOf({u"--summary"_s, file, range})[u"runs"][0][u"complete"], QJsonValue(false));
        QCOMPARE(resultOf({u"--summary"_s, file, u"--range=:2"_s})[u"runs"][0][u"complete"], QJsonValue(true));
    }

    void aSweepNamesTheBestCap()
    {
        const Scratch scratch;
        QStringList arguments{u"--compare"_s};
        for (const auto& [cap, seconds, joules] : {std::tuple(400, 100.0, 38'000), std::tuple(300, 104.0, 30'700),
                                                   std::tuple(250, 112.0, 27'800), std::tuple(200, 140.0, 27'900)})
            arguments << scratch.write(
                u"cap%1.yaml"_s.arg(cap),
                steadyRun(seconds, joules / seconds,
                          "  power_management_limit:\n    unit: \"W\"\n    values: " + QByteArray::number(cap) + '\n'));
        const QJsonValue result = resultOf(arguments);
        QCOMPARE(result[u"sweep"][u"pareto"].toArray(), QJsonArray({u"cap400"_s, u"cap300"_s, u"cap250"_s}));
        QCOMPARE(result[u"sweep"][u"least_energy"].toString(), u"cap250"_s);
        QCOMPARE(resultOf(arguments + QStringList{u"--max-slowdown=3"_s})[u"sweep"][u"least_energy_within_slowdown"]
                     .toString(),
                 u"cap400"_s);
        HWS_COMPARE_NEAR(result[u"energy_delay"][0][u"change_percent"].toDouble(), -15.979, 0.001);
        const QByteArray text = callReport(arguments).output;
        HWS_CONTAINS(text, "Least energy at 250 W (cap250): 27.80 kJ");
        HWS_CONTAINS(text, "Best within 5% slowdown at 300 W (cap300)");
    }

    void twoFoldersAreTwoGroupsUnlessTheirRunsDiffer()
    {
        const Scratch scratch;
        QStringList folders;
        for (const QString& name : {u"before"_s, u"after"_s, u"scaling"_s}) {
            QVERIFY(QDir().mkpath(folders.emplace_back(scratch.path(name))));
            for (int run = 1; run <= 3; ++run)
                scratch.write(u"%1/%2.yaml"_s.arg(name).arg(run),
                              steadyRun(name == u"scaling" ? 100 / run : 100 + run, 100));
        }
        const Workspace groups = openInputs({.inputs = folders.first(2)}).workspace;
        const Comparison comparison(sidesOf(groups).sides);
        QCOMPARE(comparison.sides().size(), 2);
        QCOMPARE(comparison.sides()[1].spokenName(), u"after"_s);
        HWS_COMPARE_NEAR(comparison.intervalOfMean(0, std::nullopt, Quantity::Time).value_or(Range()).high, 104.484,
                         0.001);
        QCOMPARE(sidesOf(openInputs({.inputs = folders.last(2)}).workspace).sides.size(), 6);
        QCOMPARE(resultOf(QStringList{u"--compare"_s} + folders.first(2))[u"energy_delay"].toArray().size(), 5);
    }

    void aTrendNamesTheFirstRunOfAStep()
    {
        const Scratch scratch;
        std::mt19937 random(1);
        const Values watts = noisyHistory(200, random);
        QStringList files;
        for (int night = 0; night < 200; ++night) {
            const double level = night >= 140 ? 1.07 : 1;
            files << scratch.write(u"nightly_%1.yaml"_s.arg(QDate(2026, 1, 1).addDays(night).toString(Qt::ISODate)),
                                   steadyRun(60, watts[size_t(night)] * (night == 50 ? 3 : level)));
        }
        std::ranges::shuffle(files, random);
        const QJsonValue trend = resultOf(QStringList{u"--trend"_s} + files);
        QCOMPARE(trend[u"runs"][199][u"label"].toString(), u"nightly_2026-07-19"_s);
        QCOMPARE(trend[u"steps"].toArray().size(), 1);
        const QJsonValue step = trend[u"steps"][0];
        QCOMPARE(step[u"quantity"].toString(), u"energy"_s);
        QVERIFY(std::abs(
                    QDate::fromString(step[u"first_run"].toString().last(10), Qt::ISODate).daysTo({2026, 5, 21})) <= 2);
        HWS_COMPARE_NEAR(step[u"change_percent"].toDouble(), 7, 1);
        const Workspace nights = workspaceFrom(files);
        QVERIFY(hasTrend(nights));
        QVERIFY(analyseMatrix(nights.selectedRuns(), {}).fits.empty());
    }

    void aTrendKeepsTheFiguresAndNotTheSamples()
    {
        const QStringList files{dataPath(u"hws/before.yaml"_s), dataPath(u"hws/appended_runs.yaml"_s)};
        for (const LoadOptions& options : {LoadOptions(), LoadOptions{.metrics = {u"power"_s}}}) {
            const Workspace whole = openInputs({.inputs = files, .load = options}).workspace;
            const Workspace slim = openInputs({.inputs = files, .load = options, .keepsOnlyFigures = true}).workspace;
            QCOMPARE(trendJson(trendOf(slim)), trendJson(trendOf(whole)));
            QCOMPARE(slim.runs.back().run->samplers.front().times.size(), 2);
        }
    }

    void noiseHasNoStepsAndAStepIsFoundWhereItIs()
    {
        std::mt19937 random(2);
        for (const size_t count : {6U, 10U, 30U, 200U}) {
            int falseAlarms = 0;
            for (int trial = 0; trial < 400; ++trial)
                falseAlarms += levelSteps(noisyHistory(count, random), 0.01).empty() ? 0 : 1;
            QVERIFY2(falseAlarms <= 20, qPrintable(u"%1 runs: %2"_s.arg(count).arg(falseAlarms)));
        }
        int hits = 0;
        for (int trial = 0; trial < 200; ++trial) {
            Values values = noisyHistory(200, random);
            std::ranges::for_each(std::span(values).subspan(140), [](double& value) { value *= 1.07; });
            const std::vector<LevelStep> steps = levelSteps(values, 0.01);
            hits += steps.size() == 1 && steps[0].first >= 138 && steps[0].first <= 142 ? 1 : 0;
        }
        QVERIFY2(hits >= 190, qPrintable(QString::number(hits)));
    }
};

HWS_TEST_SUITE(QuestionsTest)
#include "questions_test.moc"
