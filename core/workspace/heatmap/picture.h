#pragma once

#include "core/workspace/heatmap/color_map.h"
#include "core/workspace/heatmap/heatmap.h"

namespace hws {

// How a heatmap is painted. Nothing here changes a number.

/// The diverging map for a difference, and otherwise that of the options.
ColorMap heatmapColorMap(const Heatmap& heatmap, const HeatmapOptions& options);

/// Where each cell lies on the colour bar, from 0 to 1 and row after row, or NaN for the background. With `amplify`,
/// a cell takes the most striking value within that many rows above and below it: the one farthest from its column's
/// median, or from 0 for I/O and for a difference.
std::vector<float> colorPositions(const Heatmap& heatmap, int amplify);

/// Short enough to stand inside a cell: "3", "276", "1.2k", "831M", and for bytes "792Mi". Empty for an empty cell.
QString shortCellText(const Heatmap& heatmap, double value);

/// An axis of bytes counts in the KiB, MiB or GiB that tooltips give.
struct ValueScale {
    double divisor = 1;
    QString title;

    Range of(Range values) const { return {values.low / divisor, values.high / divisor}; }
};

ValueScale valueScale(const Heatmap& heatmap);

} // namespace hws
