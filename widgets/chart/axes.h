#pragma once

#include "widgets/chart/plot_frame.h"
#include "widgets/common/theme.h"

#include <QMarginsF>

class QFontMetricsF;
class QPainter;

namespace hws {

/// The room that the axes take around a plot area. It depends on the font alone, so the areas of a column line up.
QMarginsF axisMargins(const QFontMetricsF& metrics);

enum class TickStyle { Numbers, MinutesAndHours };

// Each paints its grid lines, labels and title. The x axis shows PlotFrame::time, which in a sheet is any quantity.
void paintXAxis(QPainter& painter, const PlotFrame& frame, const QString& title, const ChartColors& colors,
                TickStyle style = TickStyle::Numbers);
void paintYAxis(QPainter& painter, const PlotFrame& frame, const QString& title, const ChartColors& colors);
/// It has no grid lines, and takes as much room as the left one.
void paintRightAxis(QPainter& painter, const PlotFrame& frame, const QString& title, const ChartColors& colors);

} // namespace hws
