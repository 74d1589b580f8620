#pragma once

#include "core/workspace/heatmap/picture.h"
#include "widgets/common/theme.h"

class QFontMetricsF;
class QPainter;
class QRectF;

namespace hws {

double colorBarWidth(const QFontMetricsF& metrics);

/// The bar with its ticks and its label, and below it the key for empty cells where there are any.
void paintColorBar(QPainter& painter, const QRectF& target, const Heatmap& heatmap, const ColorMap& colorMap,
                   const ChartColors& colors);

} // namespace hws
