#include "widgets/tracks/figure_painter.h"

#include "widgets/chart/axes.h"
#include "widgets/chart/legend.h"
#include "widgets/chart/state_strips.h"
#include "widgets/common/figure_text.h"
#include "widgets/tracks/track_drawing.h"

#include <QPainter>

namespace hws {
namespace {

/// Each name once, as a device or a run has one colour all through the figure.
std::vector<Legend::Entry> figureLegend(const StackedFigure& figure)
{
    std::vector<Legend::Entry> entries;
    const auto add = [&](const Legend::Entry& entry) {
        if (!entry.label.isEmpty() && std::ranges::none_of(entries, [&](const Legend::Entry& known) {
                return known.label == entry.label && known.pen == entry.pen;
            }))
            entries.push_back(entry);
    };
    for (const StackedFigure::Panel& panel : figure.panels) {
        Plot states;
        for (const TrackLine& line : panel.content.lines)
            panel.content.isState ? states.curves.push_back(line.curve)
                                  : add({line.curve.label, curvePen(line.curve, 2)});
        const StateStrips strips(states);
        std::ranges::for_each(strips.legendEntries(), add);
    }
    return entries;
}

void paintPanel(QPainter& painter, const StackedFigure& figure, const StackedFigure::Panel& panel, const QRectF& room,
                const ChartColors& colors)
{
    const QFontMetricsF metrics(painter.font());
    const QPointF baseline = room.topLeft() + QPointF(0, metrics.ascent() + 2);
    const QString title = metrics.elidedText(printable(panel.title), Qt::ElideMiddle, room.width());
    const QString owner = metrics.elidedText(printable(panel.owner), Qt::ElideMiddle,
                                             room.width() - metrics.horizontalAdvance(title) - 12);
    painter.setPen(colors.text);
    painter.drawText(baseline, title);
    painter.setPen(colors.mutedText);
    painter.drawText(baseline + QPointF(room.width() - metrics.horizontalAdvance(owner), 0), owner);
    const QRectF area = room.adjusted(0, metrics.height() + 3, 0, -1);
    if (area.height() < 2)
        return;
    const TrackDrawing drawing(panel.content, {area, figure.time}, panel.values,
                               std::clamp(painter.deviceTransform().m11(), 1.0, 3.0));
    drawing.paintAxis(painter, colors);
    paintBoundaries(painter, figure.lanes, figure.notes, drawing.frame(), colors);
    drawing.paint(painter);
    painter.setPen(colors.axis);
    painter.drawLine(area.bottomLeft(), area.bottomRight());
}

void paintFigure(const StackedFigure& figure, QPainter& painter, const QRectF& target, const ChartColors& colors)
{
    QRectF rest = paintCaptions(painter, target, figure.title, {}, colors);
    painter.setFont(scaledFont(painter.font(), 0.92));
    painter.setRenderHint(QPainter::Antialiasing);
    const QFontMetricsF metrics(painter.font());
    const Legend legend(figureLegend(figure), metrics, rest.width() - 16, 3);
    rest.setHeight(rest.height() - legend.height());
    legend.paint(painter, rest.bottomLeft() + QPointF(8, 0), colors);
    QMarginsF margins = axisMargins(metrics);
    margins.setLeft(margins.left() - metrics.height());
    rest -= margins;
    if (rest.isEmpty())
        return;
    const auto takeLane = [&] {
        rest.setTop(rest.top() + metrics.height() + 3);
        return PlotFrame{QRectF(rest.left(), rest.top() - metrics.height() - 3, rest.width(), metrics.height() + 1),
                         figure.time};
    };
    for (const Lane& lane : figure.lanes) {
        const PlotFrame frame = takeLane();
        paintLane(painter, lane, frame, colors);
        if (lane.run != figure.lanes.back().run || lane.run != figure.lanes.front().run) {
            painter.setPen(colors.mutedText);
            painter.drawText(QPointF(4, frame.area.top() + metrics.ascent()),
                             metrics.elidedText(printable(lane.runLabel), Qt::ElideMiddle, rest.left() - 6));
        }
    }
    if (!figure.notes.empty())
        paintNotes(painter, figure.notes, takeLane(), colors);
    paintXAxis(painter, {QRectF(rest.bottomLeft(), rest.bottomRight()), figure.time}, figure.xLabel, colors);
    const double pitch = rest.height() / double(std::max<size_t>(figure.panels.size(), 1));
    for (size_t panel = 0; panel < figure.panels.size(); ++panel)
        paintPanel(painter, figure, figure.panels[panel],
                   QRectF(rest.left(), rest.top() + double(panel) * pitch, rest.width(), pitch), colors);
}

void retouchFigure(StackedFigure& figure, const Retouch& edit)
{
    edit.text(u"Title"_s, figure.title);
    edit.text(u"X axis"_s, figure.xLabel);
    for (StackedFigure::Panel& panel : std::exchange(figure.panels, {})) {
        if (edit.keepsPanel(panel.owner.isEmpty() ? panel.title : panel.owner + u" · "_s + panel.title))
            figure.panels.push_back(std::move(panel));
    }
    for (StackedFigure::Panel& panel : figure.panels)
        edit.text(u"Y axis"_s, panel.title);
    for (StackedFigure::Panel& panel : figure.panels) {
        edit.seriesLabel(panel.owner);
        for (TrackLine& line : panel.content.lines)
            edit.seriesLabel(line.curve.label);
    }
}

} // namespace

Exportable figureExportable(const StackedFigure& figure)
{
    return {pictureOf<StackedFigure>(figure.fileStem, figure, paintFigure, retouchFigure),
            {Exportable::Data{u"csv"_s, [figure] { return figureCsv(figure); }}}};
}

} // namespace hws
