#include "core/sheets/tab_plan.h"

#include "core/analysis/matrix/matrix.h"
#include "core/sheets/matrix_sheet.h"
#include "core/workspace/fleet.h"
#include "core/workspace/heatmap/subjects.h"
#include "core/workspace/sides.h"
#include "core/workspace/trend.h"

namespace hws {
namespace {

/// Not just a few runs with an outlier.
bool isFleetOfUnlikeJobs(const Workspace& workspace)
{
    return hasFleet(workspace) &&
           (workspace.selectedRuns().size() > mostSidesAbreast || spreadOfEnergies(workspace) > 1.5);
}

/// By two parts of their names, or by a number that at least doubles, as no job's number does.
bool namesSpanExperiment(const Workspace& workspace)
{
    const Campaign campaign = placeRuns(workspace.selectedRuns(), workspace.matrix);
    const auto varies = [](const Category& each) { return each.values.size() > 1; };
    const auto doubles = [](const Category& each) {
        return each.numbers.size() > 1 && each.numbers.back() >= 2 * each.numbers.front();
    };
    return std::ranges::count_if(campaign.categories, varies) > 1 || std::ranges::any_of(campaign.categories, doubles);
}

bool hasMatrixTab(const Workspace& workspace)
{
    // The tab stays even if its settings match no runs, because that is where the user corrects them.
    if (workspace.matrix != MatrixOptions())
        return workspace.isComparison();
    const auto isRepeat = [](const OpenRun& open) { return open.repeat != Repeat::None; };
    const auto isDated = [](const OpenRun& open) { return dateInName(open.run->label).isValid(); };
    if (std::ranges::all_of(workspace.runs, isRepeat) || !hasMatrix(workspace) ||
        (std::ranges::all_of(workspace.runs, isDated) && hasTrend(workspace)))
        return false;
    return !isFleetOfUnlikeJobs(workspace) || namesSpanExperiment(workspace);
}

/// A few runs whose names set them in relation are an experiment, which needs the tab only for its waste.
bool hasFleetTab(const Workspace& workspace)
{
    const std::vector<const OpenRun*> runs = workspace.selectedRuns();
    const auto isHealthy = [](const OpenRun* run) { return run->summary->ledger.isHealthy(); };
    return hasFleet(workspace) &&
           (runs.size() > mostSidesAbreast || !std::ranges::all_of(runs, isHealthy) || !hasMatrixTab(workspace));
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

AnswerPlace answerOfFleet(const Workspace& workspace)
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
    if (hasFleetTab(whole) || (whole.isComparison() && whole.currentTab == fleetTab))
        tabs << fleetTab;
    if (hasTrend(whole))
        tabs << trendTab;
    if (hasMatrixTab(whole) || (whole.isComparison() && whole.currentTab == matrixTab))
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

AnswerPlace answerOf(const Workspace& workspace)
{
    if (isPlainlyFleet(workspace))
        return answerOfFleet(workspace);
    if (hasTrend(workspace))
        return {trendTab, runsByDate(workspace).back().run->id};
    const size_t runs = workspace.selectedRuns().size();
    const size_t sides = runs > 1 ? sidesOf(workspace).sides.size() : runs;
    const bool areMany = sides > mostSidesAbreast;
    // Repeats are there to be compared.
    const bool isMatrix = sides == runs && hasMatrixTab(workspace);
    if (const std::optional<RunId> odd = isMatrix ? oddRunOfMatrix(workspace) : std::nullopt)
        return {matrixTab, *odd};
    if (areMany && hasFleet(workspace))
        return answerOfFleet(workspace);
    if (areMany && isMatrix)
        return {matrixTab, workspace.baseline};
    return {sides > 1 ? comparisonTab : summaryTab, workspace.baseline};
}

} // namespace hws
