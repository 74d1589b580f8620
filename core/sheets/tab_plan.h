#pragma once

#include "core/workspace/charts/catalog.h"

namespace hws {

// Which tabs the window and the report have, and where they open.

constexpr QLatin1StringView summaryTab("Summary");
constexpr QLatin1StringView comparisonTab("Comparison");
constexpr QLatin1StringView fleetTab("Fleet");
constexpr QLatin1StringView trendTab("Trend");
constexpr QLatin1StringView matrixTab("Matrix");
constexpr QLatin1StringView timelineTab("Timeline");
constexpr QLatin1StringView heatmapTab("Heatmap");

/// The tabs that stand before those of the charts: the Summary, the answer, the Timeline, and then the other results
/// that have something to show. It goes by all open runs, so that no tab comes or goes with a tick, and keeps the tab
/// that is open.
QStringList leadingTabs(const Workspace& workspace, const Catalog& catalog);

/// The tabs of charts. A default view is left out where the runs have none of its metrics.
std::vector<View> chartTabs(const Workspace& workspace, const Catalog& catalog);

struct AnswerPlace {
    /// The tab on which the selected runs open.
    QString tab = summaryTab;
    /// The run that the Summary shows at first: a fleet's most wasteful, a trend's latest, the outlier of a matrix, or
    /// else the baseline.
    RunId run = 0;
};

AnswerPlace answerOf(const Workspace& workspace);

} // namespace hws
