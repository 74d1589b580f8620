#pragma once

#include "core/workspace/charts/plot.h"

#include <functional>

namespace hws {

/// Finds a chart again after the workspace has changed.
struct ChartSource {
    /// Tells the chart from all others, through a reload too.
    QString key;
    /// Nothing once the chart is gone.
    std::function<std::optional<Plot>(const Workspace&, const Catalog&)> plot;
};

ChartSource catalogChartSource(const Catalog& catalog, size_t chart);
ChartSource customPlotSource(const Workspace& workspace, size_t position);

} // namespace hws
