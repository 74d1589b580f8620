#pragma once

#include "core/workspace/heatmap/heatmap.h"
#include "widgets/common/theme.h"

class QPainter;
class QRectF;

namespace hws {

/// The minimum, median and maximum of each column, with a value axis. The legend takes a line above `area`.
void paintBandChart(QPainter& painter, const QRectF& area, const Heatmap& heatmap, const ChartColors& colors);

} // namespace hws
