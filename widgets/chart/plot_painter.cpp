#include "widgets/chart/plot_painter.h"

#include "widgets/chart/axes.h"
#include "widgets/chart/event_marks.h"
#include "widgets/common/figure_text.h"

#include <QPainter>

namespace hws {

void PlotPainter::setPlot(Plot plot)
{
    m_plot = std::move(plot);
    m_events = eventMarks(m_plot);
    m_strips = m_plot.isState ? StateStrips(m_plot) : StateStrips();
}

PlotFrame PlotPainter::paint(QPainter& painter, const QRectF& target, Range time, std::optional<Range> values,
                             PlotStyle style, const ChartColors& colors)
{
    painter.save();
    // On a screen, lines on whole pixels are sharper. A figure is scaled, which would make their widths uneven.
    painter.setRenderHint(QPainter::Antialiasing, style == PlotStyle::Figure);
    QRectF rest = target;
    if (style == PlotStyle::Figure)
        rest = paintCaptions(painter, target, m_plot.title, {}, colors).adjusted(0, 0, -4, 0);
    if (style == PlotStyle::Card)
        painter.setFont(scaledFont(painter.font(), 0.92));
    const QFontMetricsF metrics(painter.font());

    const int legendRows = style == PlotStyle::Card ? 2 : static_cast<int>(rest.height() / 3 / metrics.height());
    const Legend legend(legendEntries(), metrics, rest.width() - 16, legendRows);
    rest.setHeight(rest.height() - legend.height());
    legend.paint(painter, rest.bottomLeft() + QPointF(8, 0), colors);

    PlotFrame frame{rest.marginsRemoved(axisMargins(metrics)), widened(time)};
    if (frame.area.width() >= 1 && frame.area.height() >= 1) {
        paintData(painter, frame, values, colors);
        const Qt::Orientation labels = style == PlotStyle::Card ? Qt::Vertical : Qt::Horizontal;
        painter.setFont(scaledFont(painter.font(), 0.9));
        paintEventLabels(
            painter,
            layOutEventLabels(eventsWithin(m_events, frame.time), frame, QFontMetricsF(painter.font()), labels), labels,
            colors);
    }
    painter.restore();
    return frame;
}

std::vector<Legend::Entry> PlotPainter::legendEntries() const
{
    if (m_plot.isState)
        return m_strips.legendEntries();
    std::vector<Legend::Entry> entries;
    if (m_plot.shape != Plot::Shape::Single) {
        for (const Curve& curve : m_plot.curves)
            entries.push_back({curve.label, curvePen(curve, 2)});
    }
    return entries;
}

void PlotPainter::paintData(QPainter& painter, PlotFrame& frame, std::optional<Range> values, const ChartColors& colors)
{
    paintXAxis(painter, frame, m_plot.xLabel, colors);
    if (m_plot.isState) {
        m_strips.paint(painter, m_plot, frame, colors);
        paintEventLines(painter, eventsWithin(m_events, frame.time), frame);
        return;
    }
    const std::vector<Stroke> strokes =
        strokesOf(m_plot, frame.time, frame.area.width(), std::max(1.0, painter.deviceTransform().m11()));
    frame.values = values ? widened(*values) : fittingValues(strokes);
    paintYAxis(painter, frame, m_plot.yLabel, colors);
    paintEventLines(painter, eventsWithin(m_events, frame.time), frame);
    m_curves.paint(painter, frame, strokes);

    if (std::ranges::all_of(strokes,
                            [](const Stroke& stroke) { return stroke.lines.empty() && stroke.dots.empty(); })) {
        painter.setPen(colors.mutedText);
        painter.drawText(frame.area, Qt::AlignCenter, strokes.empty() ? u"No series chosen"_s : u"No samples here"_s);
    }
}

Picture plotPicture(const Plot& plot, const PlotZoom& zoom, Range wholeTime)
{
    return {plot.fileStem, [plot, zoom, wholeTime](QPainter& painter, QSizeF size, const ChartColors& colors) {
                PlotPainter figure;
                figure.setPlot(plot);
                figure.paint(painter, QRectF(QPointF(), size), zoom.x.value_or(wholeTime), zoom.y, PlotStyle::Figure,
                             colors);
            }};
}

Exportable plotExportable(const Plot& plot, const PlotZoom& zoom, Range wholeTime)
{
    return {plotPicture(plot, zoom, wholeTime),
            {{u"csv"_s, [plot, zoom] { return plotCsv(plot, zoom); }},
             {u"json"_s, [plot, zoom] { return plotJson(plot, zoom); }}}};
}

} // namespace hws
