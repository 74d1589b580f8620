#pragma once

#include "core/analysis/heatmap/heatmap.h"

namespace hws {

/// Sets the title, the file name, and the labels of the time axis and the colour bar. `runs` names what is shown.
void labelHeatmap(Heatmap& heatmap, const HeatmapOptions& options, const QString& runs, const TimeAxis& axis);

} // namespace hws
