#include "core/analysis/comparison/gate.h"
#include "core/analysis/comparison/setup_differences.h"
#include "core/workspace/sides.h"
#include "tests/support/checks.h"
#include "tests/support/recordings.h"
#include "tests/support/suite.h"

namespace hws::test {
namespace {

Run flatRun(double seconds, double watts)
{
    const QByteArray power = QByteArray::number(watts);
    return runsOf(
        SamplerText{.times = "0, " + QByteArray::number(seconds), .power = power + ", " + power}.document())[0];
}

Workspace repeatsOf(const Values& baseline, const Values& candidate)
{
    std::vector<Run> runs;
    for (const Values& side : {baseline, candidate}) {
        for (const double seconds : side)
            runs.push_back(flatRun(seconds, 100));
    }
    Workspace workspace = workspaceOfRuns(runs);
    for (size_t index = 0; index < runs.size(); ++index)
        workspace.runs[index].repeat = index < baseline.size() ? Repeat::OfBaseline : Repeat::OfCandidate;
    return workspace;
}

std::optional<Verdict> verdictOf(const Workspace& workspace, const ComparisonLimit& limit)
{
    return overallVerdict(checkLimits(Comparison(sidesOf(workspace).sides), {limit}));
}

} // namespace

class ComparisonTest : public QObject
{
    Q_OBJECT

private slots:
    void slowerCanBeCheaper()
    {
        const Workspace workspace = workspaceOfRuns({flatRun(100, 300), flatRun(110, 240)});
        const Comparison comparison(sidesOf(workspace).sides);
        HWS_COMPARE_NEAR(comparison.change(1, {}, Quantity::Time).percent, 10, 1e-9);
        HWS_COMPARE_NEAR(comparison.change(1, {}, Quantity::Energy).percent, -12, 1e-9);
        QVERIFY(!comparison.change(1, {}, Quantity::Time).interval);
        QCOMPARE(verdictOf(workspace, {{}, Quantity::Time, 10}), Verdict::Pass);
        QCOMPARE(verdictOf(workspace, {{}, Quantity::Time, 9.9}), Verdict::Fail);
    }

    void beforeAgainstAfter()
    {
        const Workspace workspace = workspaceOfData({u"hws/before.yaml"_s, u"hws/after.yaml"_s});
        const Comparison comparison(sidesOf(workspace).sides);
        HWS_COMPARE_NEAR(comparison.change(1, u"solve"_s, Quantity::Time).percent, -15, 0.05);
        QCOMPARE(comparison.keyDifferences().at(0).phase, u"solve");
        HWS_COMPARE_NEAR(comparison.keyDifferences().at(0).spread.percent, 17.65, 0.05);
        QVERIFY(setupDifferences(comparison.sides()).empty());
    }

    /// Both variances are 1, so there are 4 degrees of freedom, and t is 2.776445.
    void repeatsGiveWelchsInterval()
    {
        const Workspace workspace = repeatsOf({99, 100, 101}, {104, 105, 106});
        const Range interval =
            Comparison(sidesOf(workspace).sides).change(1, {}, Quantity::Time).interval.value_or(Range());
        HWS_COMPARE_NEAR(interval.low, 5 - 2.776445 * std::sqrt(2.0 / 3), 1e-5);
        HWS_COMPARE_NEAR(interval.high, 5 + 2.776445 * std::sqrt(2.0 / 3), 1e-5);
        QCOMPARE(verdictOf(workspace, {{}, Quantity::Time, 2}), Verdict::Fail);
        QCOMPARE(verdictOf(workspace, {{}, Quantity::Time, 5}), Verdict::Inconclusive);
        QCOMPARE(verdictOf(workspace, {{}, Quantity::Time, 8}), Verdict::Pass);
    }

    void aGateNeverPassesByDefault()
    {
        const auto refusal = [](const QStringList& files, const ComparisonLimit& limit) {
            return errorOf([&] { verdictOf(workspaceOfData(files), limit); });
        };
        const QString before = u"hws/before.yaml"_s;
        HWS_CONTAINS(refusal({before, u"hws/truncated.yaml"_s}, {{}, Quantity::Time, 99}), u"cut short");
        HWS_CONTAINS(refusal({before, before}, {u"slove"_s, Quantity::Time, 99}),
                     u"no phase \"slove\"; it has (start), load_data");
        HWS_CONTAINS(refusal({before, u"hws/cpu_measured_no_turbostat.yaml"_s}, {{}, Quantity::Energy, 99}),
                     u"no energy was recorded");
        HWS_CONTAINS(refusal({u"pipeline/gpu-baseline.json"_s, u"pipeline/failed-missing-fields.json"_s},
                             {{}, Quantity::Time, 99}),
                     u"the stage texturing failed");
    }

    void whatWentUnmeasuredIsNoSaving()
    {
        const auto refusal = [](const QByteArray& baseline, const QByteArray& candidate, Quantity quantity) {
            return errorOf(
                [&] { verdictOf(workspaceOfRuns({runsOf(baseline)[0], runsOf(candidate)[0]}), {{}, quantity, 5}); });
        };
        const SamplerText text;
        HWS_CONTAINS(refusal(text.onRank(0) + text.onRank(1), text.onRank(0), Quantity::Energy),
                     u"covers 1 device, and the baseline's 2");
        HWS_CONTAINS(refusal(text.document(), SamplerText{.power = "100, 100, nan"}.document(), Quantity::Energy),
                     u"readings are missing from 1 s");
        HWS_CONTAINS(refusal(text.document(), SamplerText{.power = ""}.document(), Quantity::Time),
                     u"ends with an empty \"power\"");
        const QByteArray done = "{\"stages\": [{\"wall_time_s\": 1}]}";
        HWS_CONTAINS(refusal(done, "{\"finished_at\": \"\", \"total_wall_time_s\": 0}", Quantity::Time),
                     u"had not ended");
        HWS_CONTAINS(refusal(done, "{\"stages\": [{\"wall_time_s\": 1}, {}]}", Quantity::Time), u"no wall time");
    }

    void repeatedStagesPairByOccurrence()
    {
        const auto profile = [](const QByteArray& second) {
            return runsOf("{\"stages\": [{\"name\": \"a\", \"wall_time_s\": 1}, {\"name\": \"a\", \"wall_time_s\": " +
                          second + "}]}")[0];
        };
        const Workspace workspace = workspaceOfRuns({profile("20"), profile("21")});
        const std::vector<KeyDifference> differences = Comparison(sidesOf(workspace).sides).keyDifferences();
        QCOMPARE(differences.size(), 1U);
        QCOMPARE(differences[0].phase, u"a #2");
        QCOMPARE(verdictOf(workspace, {u"a"_s, Quantity::Time, 1}), Verdict::Fail);
    }

    void differingHardwareIsCalledOut()
    {
        const Workspace workspace = workspaceOfData({u"hws/before.yaml"_s, u"hws/amd2.yaml"_s});
        const std::vector<SetupDifference> differences = setupDifferences(sidesOf(workspace).sides);
        QCOMPARE(differences.at(0).name, u"Device model");
        HWS_CONTAINS(differences[0].values[1], u"MI210");
    }
};

HWS_TEST_SUITE(ComparisonTest)

} // namespace hws::test

#include "comparison_test.moc"
