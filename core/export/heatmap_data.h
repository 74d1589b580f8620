#pragma once

#include "core/workspace/heatmap/heatmap.h"

namespace hws {

QByteArray heatmapJson(const Heatmap& heatmap);

/// A line for each cell: row, start_s, end_s, value.
QByteArray heatmapCsv(const Heatmap& heatmap);

} // namespace hws
