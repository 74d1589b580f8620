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
        rest = paintCaptions(painter, target, m_plot.heading, {}, colors).adjusted(0, 0, -4, 0);
    if (style == PlotStyle::Card)
        painter.setFont(scaledFont(painter.font(), 0.92));
    const QFontMetricsF metrics(painter.font());

    const int legendRows = style == PlotStyle::Card ? 2 : static_cast<int>(rest.height() / 3 / metrics.height());
    const Legend legend(legendEntries(), metrics, rest.width() - 16, legendRows);
    rest.setHeight(rest.height() - legend.height());
    legend.paint(painter, rest.bottomLeft() + QPointF(8, 0), colors);

    QMarginsF margins = axisMargins(metrics);
    if (!m_events.empty())
        margins.setTop(std::ceil(metrics.height()));
    if (m_plot.rightAxisTitle)
        margins.setRight(margins.left());
    PlotFrame frame{rest.marginsRemoved(margins), widened(time)};
    if (frame.area.width() >= 1 && frame.area.height() >= 1) {
        paintData(painter, frame, values, colors);
        painter.setFont(scaledFont(painter.font(), 0.9));
        paintEventLabels(painter,
                         layOutEventLabels(eventsWithin(m_events, frame.time), frame, QFontMetricsF(painter.font())),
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
            entries.push_back({curve.isOnRightAxis ? curve.label + u" (right)"_s : curve.label, curvePen(curve, 2)});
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
    std::array<std::vector<Stroke>, 2> sides;
    std::vector<Stroke> strokes =
        strokesOf(m_plot, frame.time, frame.area.width(), std::max(1.0, painter.deviceTransform().m11()));
    const bool isBlank =
        std::ranges::all_of(strokes, [](const Stroke& stroke) { return stroke.lines.empty() && stroke.dots.empty(); });
    for (size_t curve = 0; curve < strokes.size(); ++curve)
        sides[m_plot.curves[curve].isOnRightAxis ? 1 : 0].push_back(std::move(strokes[curve]));
    frame.values = values ? widened(*values) : fittingValues(sides[0]);
    frame.rightValues = fittingValues(sides[1]);
    paintYAxis(painter, frame, m_plot.axisTitle, colors);
    paintEventLines(painter, eventsWithin(m_events, frame.time), frame);
    m_curves.paint(painter, frame, sides[0]);
    if (m_plot.rightAxisTitle) {
        paintRightAxis(painter, frame.ofSide(true), *m_plot.rightAxisTitle, colors);
        m_curves.paint(painter, frame.ofSide(true), sides[1]);
    }
    if (isBlank) {
        painter.setPen(colors.mutedText);
        painter.drawText(frame.area, Qt::AlignCenter, strokes.empty() ? u"No series chosen"_s : u"No samples here"_s);
    }
}

Picture plotPicture(const Plot& plot, const PlotZoom& zoom, Range wholeTime)
{
    const auto paint = [zoom, wholeTime](const Plot& shown, QPainter& painter, const QRectF& target,
                                         const ChartColors& colors) {
        PlotPainter figure;
        figure.setPlot(shown);
        figure.paint(painter, target, zoom.x.value_or(wholeTime), zoom.y, PlotStyle::Figure, colors);
    };
    return pictureOf<Plot>(plot.fileStem, plot, paint, [](Plot& shown, const Retouch& edit) {
        edit.text(u"Title"_s, shown.heading);
        edit.text(u"X axis"_s, shown.xLabel);
        edit.text(u"Y axis"_s, shown.axisTitle);
        if (shown.rightAxisTitle)
            edit.text(u"Right axis"_s, *shown.rightAxisTitle);
        for (Curve& curve : shown.shape == Plot::Shape::Single ? std::span<Curve>() : std::span(shown.curves))
            edit.seriesLabel(curve.label);
    });
}

Exportable plotExportable(const Plot& plot, const PlotZoom& zoom, Range wholeTime)
{
    return {plotPicture(plot, zoom, wholeTime),
            {{u"csv"_s, [plot, zoom] { return plotCsv(plot, zoom); }},
             {u"json"_s, [plot, zoom] { return plotJson(plot, zoom); }}}};
}

} // namespace hws
