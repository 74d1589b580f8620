#include "widgets/heatmap/band_chart.h"

#include "core/workspace/heatmap/picture.h"
#include "widgets/chart/axes.h"
#include "widgets/chart/legend.h"

#include <QPainter>

#include <cmath>

namespace hws {
namespace {

Range bandExtent(const HeatmapBand& band)
{
    std::optional<Range> extent;
    for (size_t column = 0; column < band.median.size(); ++column) {
        if (const Range own{band.minimum[column], band.maximum[column]}; !std::isnan(own.low))
            extent = extent.value_or(own).united(own);
    }
    const Range range = widened(extent.value_or(Range{0, 1}));
    return {range.low - (0.06 * range.span()), range.high + (0.06 * range.span())};
}

/// A level step for each of the columns from `first` up to `end`, as a value holds for its whole bin.
QPolygonF stepsOf(const Values& values, size_t first, size_t end, const Heatmap& heatmap, const PlotFrame& frame)
{
    QPolygonF steps;
    for (size_t column = first; column < end; ++column)
        steps << frame.positionOf({heatmap.xEdges[column], values[column]})
              << frame.positionOf({heatmap.xEdges[column + 1], values[column]});
    return steps;
}

} // namespace

void paintBandChart(QPainter& painter, const QRectF& area, const Heatmap& heatmap, const ChartColors& colors)
{
    const HeatmapBand& band = heatmap.band;
    const PlotFrame frame{area, heatmap.timeRange(), bandExtent(band)};
    const QColor fill = withAlpha(colors.accent, 95);
    const QPen medianPen(colors.text, 1);
    const Legend legend(
        {{u"Minimum to maximum of the rows"_s, QPen(fill, 9, Qt::SolidLine, Qt::FlatCap)}, {u"Median"_s, medianPen}},
        QFontMetricsF(painter.font()), area.width(), 1);
    legend.paint(painter, area.topLeft() - QPointF(0, legend.height()), colors);
    const ValueScale scale = valueScale(heatmap);
    paintYAxis(painter, {area, frame.time, scale.of(frame.values)},
               heatmap.isIo || scale.divisor > 1 ? scale.title : heatmap.unit, colors);

    for (size_t first = 0; first < heatmap.columnCount(); ++first) {
        size_t end = first;
        while (end < heatmap.columnCount() && !std::isnan(band.median[end]))
            ++end;
        if (end == first)
            continue;
        QPolygonF outline = stepsOf(band.minimum, first, end, heatmap, frame);
        std::ranges::reverse(outline);
        painter.setPen(Qt::NoPen);
        painter.setBrush(fill);
        painter.drawPolygon(outline << stepsOf(band.maximum, first, end, heatmap, frame));
        painter.setPen(medianPen);
        painter.drawPolyline(stepsOf(band.median, first, end, heatmap, frame));
        first = end;
    }
}

} // namespace hws
