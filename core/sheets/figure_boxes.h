#pragma once

#include "core/sheets/sheet.h"
#include "core/workspace/charts/plot.h"

namespace hws {

/// The chart that --figure calls "phases", "energy-time" or "trend". Throws an Error that says what it lacks.
Box namedFigure(const Workspace& workspace, const Catalog& catalog, const QString& name);

/// The samples of each curve within `time` against those of the metric `against` of its own device.
Box seriesAgainstSeries(const Plot& plot, const QString& against, Range time);

} // namespace hws
