#pragma once

#include "widgets/chart/plot_frame.h"
#include "widgets/common/theme.h"

#include <QFont>
#include <QMarginsF>

class QFontMetricsF;
class QPainter;

namespace hws {

QFont scaledFont(QFont font, double factor);

/// The room that the axes take around a plot area. It depends on the font alone, so the areas of a column line up.
QMarginsF axisMargins(const QFontMetricsF& metrics);

// Each paints its grid lines, labels and title.
void paintTimeAxis(QPainter& painter, const PlotFrame& frame, const QString& title, const ChartColors& colors);
void paintValueAxis(QPainter& painter, const PlotFrame& frame, const QString& title, const ChartColors& colors);

} // namespace hws
