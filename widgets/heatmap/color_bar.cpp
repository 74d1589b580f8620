#include "widgets/heatmap/color_bar.h"

#include "core/workspace/charts/axis_ticks.h"
#include "core/workspace/heatmap/picture.h"
#include "widgets/chart/plot_frame.h"
#include "widgets/common/figure_text.h"
#include "widgets/heatmap/cell_layer.h"

#include <QPainter>

namespace hws {
namespace {

constexpr double colorBarGap = 12;
constexpr double colorBarThickness = 14;

void paintColorScale(QPainter& painter, const QRectF& bar, const ColorMap& colorMap, bool isFlat)
{
    QLinearGradient gradient(bar.bottomLeft(), bar.topLeft());
    for (size_t stop = 0; stop < colorMap.stops.size(); ++stop)
        gradient.setColorAt(static_cast<double>(stop) / static_cast<double>(colorMap.stops.size() - 1),
                            QColor(colorMap.stops[stop]));
    painter.fillRect(bar, isFlat ? QBrush(QColor(colorMap.at(0.5))) : QBrush(gradient));
}

} // namespace

double colorBarWidth(const QFontMetricsF& metrics)
{
    return colorBarGap + colorBarThickness + std::ceil(metrics.horizontalAdvance(u"00000.0"_s) + metrics.height()) + 12;
}

void paintColorBar(QPainter& painter, const QRectF& target, const Heatmap& heatmap, const ColorMap& colorMap,
                   const ChartColors& colors)
{
    const QFontMetricsF metrics(painter.font());
    QRectF bar(target.left() + colorBarGap, target.top(), colorBarThickness, target.height());
    const auto paintLabel = [&](double y, const QString& text) {
        painter.setPen(colors.mutedText);
        painter.drawText(QPointF(bar.right() + 6, y + (metrics.capHeight() / 2)), text);
    };
    painter.setBrush(Qt::NoBrush);
    if (std::ranges::any_of(heatmap.cells, [&heatmap](double value) { return heatmap.isEmpty(value); })) {
        const QRectF key(bar.left(), bar.bottom() - colorBarThickness, colorBarThickness, colorBarThickness);
        paintHatching(painter, key, colors);
        painter.setPen(colors.axis);
        painter.drawRect(key);
        paintLabel(key.center().y(), heatmap.isIo && !heatmap.isDifference ? u"no I/O"_s : u"no data"_s);
        bar.setBottom(key.top() - metrics.height());
    }
    if (!heatmap.valueRange || bar.height() < 1)
        return;

    const ValueScale scale = valueScale(heatmap);
    const Range range = scale.of(*heatmap.valueRange);
    paintColorScale(painter, bar, colorMap, range.span() <= 0);
    painter.setPen(colors.axis);
    painter.drawRect(bar);
    const AxisTicks axis = axisTicks(range, static_cast<int>(bar.height() / (metrics.height() * 2)), 6,
                                     heatmap.isIo && scale.divisor == 1 ? 1 : 0);
    for (const AxisTicks::Tick& tick : axis.ticks) {
        const double y = PlotFrame{.area = bar, .values = range}.yOf(tick.value);
        painter.setPen(colors.axis);
        painter.drawLine(QLineF(bar.right(), y, bar.right() + 3, y));
        paintLabel(y, tick.label);
    }
    if (axis.ticks.empty())
        paintLabel(bar.center().y(), roundedNumber(range.high));
    painter.setPen(colors.mutedText);
    paintUprightAxisTitle(painter, {target.right() - metrics.descent() - 4, target.center().y()}, target.height(),
                          axis.withNote(scale.title));
}

} // namespace hws
