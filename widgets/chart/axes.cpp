#include "widgets/chart/axes.h"

#include "core/model/text.h"
#include "widgets/common/axis_ticks.h"

#include <QPainter>

#include <cmath>

namespace hws {
namespace {

constexpr double tickLength = 4;

/// A long title shrinks, and then loses its middle, so that the unit at its end stays.
void paintAxisTitle(QPainter& painter, QPointF centre, double room, const QString& title, const QString& note)
{
    const QFont usual = painter.font();
    const QString whole = note.isEmpty() ? printable(title) : u"%1  %2"_s.arg(printable(title), note);
    if (QFontMetricsF(usual).horizontalAdvance(whole) > room)
        painter.setFont(scaledFont(usual, 0.85));
    const QFontMetricsF metrics(painter.font());
    const QString text = metrics.elidedText(whole, Qt::ElideMiddle, room);
    painter.drawText(centre - QPointF(metrics.horizontalAdvance(text) / 2, 0), text);
    painter.setFont(usual);
}

} // namespace

QFont scaledFont(QFont font, double factor)
{
    if (font.pixelSize() > 0)
        font.setPixelSize(qRound(font.pixelSize() * factor));
    else
        font.setPointSizeF(font.pointSizeF() * factor);
    return font;
}

QMarginsF axisMargins(const QFontMetricsF& metrics)
{
    const double line = std::ceil(metrics.height());
    return {std::ceil(metrics.horizontalAdvance(u"00000.0"_s)) + line + 8, 8, 16, (2 * line) + 8};
}

void paintTimeAxis(QPainter& painter, const PlotFrame& frame, const QString& title, const ChartColors& colors)
{
    const QFontMetricsF metrics(painter.font());
    const QRectF& area = frame.area;
    const AxisTicks axis = axisTicks(frame.time, static_cast<int>(area.width() / (metrics.height() * 3.6)), 8);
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
    paintAxisTitle(painter, {area.center().x(), baseline + metrics.height()}, area.width(), title, axis.note);
}

void paintValueAxis(QPainter& painter, const PlotFrame& frame, const QString& title, const ChartColors& colors)
{
    const QFontMetricsF metrics(painter.font());
    const QRectF& area = frame.area;
    const AxisTicks axis = axisTicks(frame.values, static_cast<int>(area.height() / (metrics.height() * 1.8)), 6);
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
    painter.save();
    painter.setPen(colors.mutedText);
    painter.translate(column.left() + metrics.ascent() + 6, std::round(column.top() + halfRoom));
    painter.rotate(-90);
    paintAxisTitle(painter, {}, 2 * halfRoom, title, axis.note);
    painter.restore();
}

} // namespace hws
