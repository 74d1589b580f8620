#include "widgets/chart/axes.h"

#include "core/model/text.h"
#include "core/workspace/charts/axis_ticks.h"
#include "core/workspace/tracks/ruler.h"
#include "widgets/common/figure_text.h"

#include <QPainter>

#include <cmath>

namespace hws {
namespace {

constexpr double tickLength = 4;

} // namespace

QMarginsF axisMargins(const QFontMetricsF& metrics)
{
    const double line = std::ceil(metrics.height());
    return {std::ceil(metrics.horizontalAdvance(u"00000.0"_s)) + line + 8, 8, 16, (2 * line) + 8};
}

void paintXAxis(QPainter& painter, const PlotFrame& frame, const QString& title, const ChartColors& colors,
                TickStyle style)
{
    const QFontMetricsF metrics(painter.font());
    const QRectF& area = frame.area;
    const double lines = area.width() / metrics.height();
    const AxisTicks axis = style == TickStyle::Numbers ? axisTicks(frame.time, int(lines / 3.6), 8)
                                                       : AxisTicks{elapsedTicks(frame.time, int(lines / 5.5))};
    const double baseline = area.bottom() + tickLength + metrics.ascent() + 1;
    for (const AxisTicks::Tick& tick : axis.ticks) {
        const double x = frame.xOf(tick.value);
        painter.setPen(colors.grid);
        painter.drawLine(QLineF(x, area.top(), x, area.bottom()));
        painter.setPen(colors.axis);
        painter.drawLine(QLineF(x, area.bottom(), x, area.bottom() + tickLength));
        const double left = x - (metrics.horizontalAdvance(tick.label) / 2);
        painter.setPen(colors.mutedText);
        if ((2 * x) - left <= area.right() + axisMargins(metrics).right())
            painter.drawText(QPointF(left, baseline), tick.label);
    }
    painter.setPen(colors.axis);
    painter.drawLine(area.bottomLeft(), area.bottomRight());
    painter.setPen(colors.mutedText);
    paintAxisTitle(painter, {area.center().x(), baseline + metrics.height()}, area.width(), axis.withNote(title));
}

void paintYAxis(QPainter& painter, const PlotFrame& frame, const QString& title, const ChartColors& colors)
{
    const QFontMetricsF metrics(painter.font());
    const QRectF& area = frame.area;
    const AxisTicks axis = axisTicks(frame.values, static_cast<int>(area.height() / (metrics.height() * 1.8)), 7);
    for (const AxisTicks::Tick& tick : axis.ticks) {
        const double y = frame.yOf(tick.value);
        painter.setPen(colors.grid);
        painter.drawLine(QLineF(area.left(), y, area.right(), y));
        painter.setPen(colors.mutedText);
        const double left = area.left() - tickLength - 2 - metrics.horizontalAdvance(tick.label);
        painter.drawText(QPointF(left, y + (metrics.capHeight() / 2)), tick.label);
    }
    painter.setPen(colors.axis);
    painter.drawLine(area.topLeft(), area.bottomLeft());

    const QMarginsF margins = axisMargins(metrics);
    const QRectF column = area.marginsAdded(margins);
    const double halfRoom = std::min(area.height(), column.height() - metrics.height()) / 2 + margins.top();
    painter.setPen(colors.mutedText);
    paintUprightAxisTitle(painter, {column.left() + metrics.ascent() + 6, std::round(column.top() + halfRoom)},
                          2 * halfRoom, axis.withNote(title));
}

void paintRightAxis(QPainter& painter, const PlotFrame& frame, const QString& title, const ChartColors& colors)
{
    const QFontMetricsF metrics(painter.font());
    const QRectF& area = frame.area;
    const AxisTicks axis = axisTicks(frame.values, static_cast<int>(area.height() / (metrics.height() * 1.8)), 7);
    painter.setPen(colors.axis);
    painter.drawLine(area.topRight(), area.bottomRight());
    painter.setPen(colors.mutedText);
    for (const AxisTicks::Tick& tick : axis.ticks)
        painter.drawText(QPointF(area.right() + tickLength + 2, frame.yOf(tick.value) + (metrics.capHeight() / 2)),
                         tick.label);
    paintUprightAxisTitle(painter,
                          {area.right() + axisMargins(metrics).left() - metrics.descent() - 4, area.center().y()},
                          area.height(), axis.withNote(title));
}

} // namespace hws
