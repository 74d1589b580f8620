#include "core/analysis/findings/run_findings.h"
#include "core/workspace/heatmap/heatmap.h"
#include "tests/support/checks.h"
#include "tests/support/recordings.h"
#include "tests/support/suite.h"

namespace hws::test {
namespace {

QByteArray clockText(const QByteArray& unit, const QByteArray& values, const QByteArray& masks)
{
    return "clock:\n  clock_frequency:\n    unit: \"" + unit + "\"\n    values: [" + values +
           "]\n  throttle_reason:\n    unit: \"bitmask\"\n    values: [" + masks + "]\n";
}

std::vector<Finding> findingsOfText(const QByteArray& text)
{
    return findInRun(workspaceOfRuns(runsOf(text)).runs.front()).findings;
}

} // namespace

class MeaningTest : public QObject
{
    Q_OBJECT

private slots:
    void aClockInGigahertzIsConverted()
    {
        const std::vector<Finding> findings =
            findingsOfText(SamplerText{.more = clockText("GHz", "1.4, 0.7, 1.4", "0, 4, 0")}.document());
        HWS_CONTAINS(findings.at(0).message, u"at 700 MHz against its usual 1,400 MHz");
    }

    void peersInOtherUnitsAreNoOutliers()
    {
        QByteArray job =
            SamplerText{.power = "100000, 100000, 100000", .more = clockText("GHz", "1.4, 1.4, 1.4", "0, 0, 0")}
                .onRank(0)
                .replace("\"W\"", "\"mW\"");
        for (int rank = 1; rank < 6; ++rank)
            job += SamplerText{.more = clockText("MHz", "1400, 1400, 1400", "0, 0, 0")}.onRank(rank);
        QVERIFY(findingsOfText(job).empty());
        const Workspace workspace = workspaceOfRuns(runsOf(job));
        const Heatmap heatmap = buildHeatmap(workspace, buildCatalog(workspace), 1);
        QCOMPARE(heatmap.unit, u"W");
        for (size_t row = 0; row < 6; ++row)
            QCOMPARE(heatmap.cell(row, 0), 100.0);
    }

    void anIdleGpuOfAnyNameIsNotThrottled()
    {
        const auto withMasks = [](const QByteArray& masks) {
            return findingsOfText(SamplerText{.device = "GPU0", .more = clockText("MHz", "9, 9, 9", masks)}.document());
        };
        QVERIFY(withMasks("1, 1, 1").empty());
        const auto capped = withMasks("1, 4, 1");
        HWS_CONTAINS(capped.at(0).message, u"power cap");
    }
};

HWS_TEST_SUITE(MeaningTest)

} // namespace hws::test

#include "meaning_test.moc"
