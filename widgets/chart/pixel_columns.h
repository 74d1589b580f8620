#pragma once

#include "widgets/chart/plot_frame.h"
#include "widgets/chart/strokes.h"

class QPainter;

namespace hws {

/// Paints a dense stroke into a raster image as one upright bar for each column of pixels. It looks like the line
/// through the points, which would cross the same pixels four times, and takes a small part of that time.
void paintPixelColumns(QPainter& painter, const PlotFrame& frame, const Stroke& stroke);

} // namespace hws
