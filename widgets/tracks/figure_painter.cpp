#include "widgets/tracks/figure_painter.h"

#include "widgets/chart/axes.h"
#include "widgets/common/figure_text.h"
#include "widgets/tracks/track_drawing.h"
#include "widgets/tracks/track_legend.h"

#include <QPainter>

namespace hws {
namespace {

std::vector<Legend::Entry> figureLegend(const StackedFigure& figure)
{
    TrackLegend legend;
    for (const StackedFigure::Panel& panel : figure.panels)
        legend.add(panel.title, panel.content);
    return legend.entries();
}

QString overflowNote(const StackedFigure& figure)
{
    if (figure.overflow.empty())
        return {};
    return u"Left out for want of room: %1. The CSV has all."_s.arg(countText(std::ssize(figure.overflow), u"track"_s));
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
    QRectF rest = paintCaptions(painter, target, figure.title, overflowNote(figure), colors);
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
        paintLane(painter, laneWithin(lane, frame.time, frame.area.width()), frame, colors);
        if (lane.run != figure.lanes.back().run || lane.run != figure.lanes.front().run) {
            painter.setPen(colors.mutedText);
            painter.drawText(QPointF(4, frame.area.top() + metrics.ascent()),
                             metrics.elidedText(printable(lane.runLabel), Qt::ElideMiddle, rest.left() - 6));
        }
    }
    std::vector<PlotFrame> noteLanes(noteRowCount(figure.notes));
    std::ranges::generate(noteLanes, takeLane);
    paintNotes(painter, figure.notes, noteLanes, colors);
    paintXAxis(painter, {QRectF(rest.bottomLeft(), rest.bottomRight()), figure.time}, figure.xLabel, colors);
    double weights = 0;
    for (const StackedFigure::Panel& panel : figure.panels)
        weights += panel.weight;
    QRectF room = rest;
    for (const StackedFigure::Panel& panel : figure.panels) {
        room.setHeight(rest.height() * panel.weight / weights);
        paintPanel(painter, figure, panel, room, colors);
        room.moveTop(room.bottom());
    }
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
        for (TrackLine& line : panel.content.lines) {
            for (LineKey& key : line.keys)
                edit.seriesLabel(key.label);
        }
    }
}

} // namespace

Exportable figureExportable(const StackedFigure& figure)
{
    return {pictureOf<StackedFigure>(figure.fileStem, figure, paintFigure, retouchFigure),
            {Exportable::Data{u"csv"_s, [figure] { return figureCsv(figure); }}}};
}

} // namespace hws
