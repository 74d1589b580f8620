#include "core/sheets/tab_plan.h"

#include "core/analysis/matrix/matrix.h"
#include "core/sheets/matrix_sheet.h"
#include "core/workspace/fleet.h"
#include "core/workspace/heatmap/subjects.h"
#include "core/workspace/sides.h"
#include "core/workspace/trend.h"

namespace hws {
namespace {

/// A few runs whose names set them in relation are an experiment.
bool hasFleetTab(const Workspace& workspace)
{
    return hasFleet(workspace) &&
           (workspace.selectedRuns().size() > mostSidesAbreast || isPlainlyFleet(workspace) || !hasMatrix(workspace));
}

bool fillsHeatmap(const OpenRun& open)
{
    // Fewer are better read as curves.
    constexpr int fewestRows = 4;
    const Run& run = *open.run;
    if (run.io && !run.io->operations.empty())
        return true;
    QHash<std::pair<QString, QString>, int> rows;
    for (const Sampler& sampler : run.samplers) {
        for (const Series& series : sampler.series) {
            if (!sampler.isDerived && !series.isState() && ++rows[{series.group, series.metric}] >= fewestRows)
                return true;
        }
    }
    return false;
}

/// Whoever has arranged a heatmap keeps it, however few its rows.
bool hasHeatmapTab(const Workspace& workspace)
{
    const bool isAskedFor =
        workspace.currentTab == heatmapTab || workspace.heatmap != HeatmapOptions() || workspace.heatmapSubtrahend;
    return heatmapRun(workspace) && (isAskedFor || std::ranges::any_of(workspace.runs, fillsHeatmap));
}

std::optional<RunId> oddRunOfMatrix(const Workspace& workspace)
{
    try {
        const Matrix matrix = analyseMatrix(workspace.selectedRuns(), workspace.matrix);
        return matrix.findings.empty() ? std::nullopt : std::optional(matrix.findings.front().runs.front());
    } catch (const Error&) {
        // The Matrix says what is wrong with its options.
        return std::nullopt;
    }
}

Answer answerOfFleet(const Workspace& workspace)
{
    const auto waste = [](const OpenRun* run) { return run->summary->ledger.wastedJoules(); };
    return {fleetTab, std::ranges::max(workspace.selectedRuns(), {}, waste)->id};
}

} // namespace

QStringList leadingTabs(const Workspace& workspace, const Catalog& catalog)
{
    if (workspace.runs.empty())
        return {};
    Workspace whole = workspace;
    for (OpenRun& run : whole.runs)
        run.selected = true;
    QStringList tabs{summaryTab, answerOf(whole).tab};
    if (!catalog.charts.empty())
        tabs << timelineTab;
    if (whole.isComparison())
        tabs << comparisonTab;
    if (hasFleetTab(whole))
        tabs << fleetTab;
    if (hasTrend(whole))
        tabs << trendTab;
    // The tab stays even if its settings match no runs, because that is where the user corrects them.
    if (whole.isComparison() && (whole.matrix != MatrixOptions() || hasMatrix(whole)))
        tabs << matrixTab;
    if (hasHeatmapTab(whole))
        tabs << heatmapTab;
    tabs.removeDuplicates();
    return tabs;
}

std::vector<View> chartTabs(const Workspace& workspace, const Catalog& catalog)
{
    if (catalog.charts.empty())
        return {};
    std::vector<View> views = workspace.views;
    if (views == defaultViews()) {
        std::erase_if(views, [&](const View& view) {
            return std::ranges::none_of(catalog.metrics, [&](const Catalog::Metric& each) { return each.isIn(view); });
        });
    }
    return viewTabs(views);
}

Answer answerOf(const Workspace& workspace)
{
    if (isPlainlyFleet(workspace))
        return answerOfFleet(workspace);
    if (hasTrend(workspace))
        return {trendTab, runsByDate(workspace).back().run->id};
    const size_t runs = workspace.selectedRuns().size();
    const size_t sides = runs > 1 ? sidesOf(workspace).sides.size() : runs;
    if (sides > mostSidesAbreast && hasFleetTab(workspace))
        return answerOfFleet(workspace);
    // Repeats are there to be compared.
    if (sides == runs && hasMatrix(workspace)) {
        if (const std::optional<RunId> odd = oddRunOfMatrix(workspace); odd || sides > mostSidesAbreast)
            return {matrixTab, odd.value_or(workspace.baseline)};
    }
    return {sides > 1 ? comparisonTab : summaryTab, workspace.baseline};
}

} // namespace hws
