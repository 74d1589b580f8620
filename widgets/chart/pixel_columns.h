#pragma once

#include "widgets/chart/plot_frame.h"
#include "widgets/chart/strokes.h"

class QPainter;

namespace hws {

/// The heights that the lines cover in each column, from the left of `frame`, which is in device pixels.
std::vector<std::optional<Range>> coveredHeights(const PlotFrame& frame, const std::vector<QList<QPointF>>& lines);

/// Paints a dense stroke into a raster image as one upright bar for each column of pixels. It looks like the line
/// through the points, which would cross the same pixels four times, and takes a small part of that time.
void paintPixelColumns(QPainter& painter, const PlotFrame& frame, const Stroke& stroke);

} // namespace hws
