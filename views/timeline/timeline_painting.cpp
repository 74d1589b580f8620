#include "views/timeline/timeline_painting.h"

#include "core/export/stacked_figure.h"
#include "core/model/parallel.h"
#include "core/workspace/charts/axis_ticks.h"
#include "widgets/common/figure_text.h"
#include "widgets/tracks/track_drawing.h"

#include <QPainter>

#include <cmath>

namespace hws {
namespace {

void paintGutterText(QPainter& painter, const QString& text, const PlotFrame& beside, const ChartColors& colors)
{
    const QRectF room(10, beside.area.top(), beside.area.left() - 20, beside.area.height());
    painter.setPen(colors.mutedText);
    painter.drawText(room, Qt::AlignVCenter,
                     QFontMetricsF(painter.font()).elidedText(printable(text), Qt::ElideMiddle, room.width()));
}

void paintOverview(QPainter& painter, const QImage& wholeRun, const TimelineLayout& layout, const ChartColors& colors)
{
    const PlotFrame& frame = layout.overview;
    paintGutterText(painter, u"Whole run"_s, frame, colors);
    painter.fillRect(frame.area, mixed(colors.background, colors.text, 0.04F));
    painter.drawImage(frame.area.topLeft(), wholeRun);
    const Range zoom = layout.tracks.time;
    if (zoom == frame.time)
        return;
    QRectF window(frame.nearestInside({frame.xOf(zoom.low), frame.area.top()}),
                  frame.nearestInside({frame.xOf(zoom.high), frame.area.bottom()}));
    window.setWidth(std::max(window.width(), 2.0));
    painter.fillRect(QRectF(frame.area.topLeft(), window.bottomLeft()), withAlpha(colors.background, 165));
    painter.fillRect(QRectF(window.topRight(), frame.area.bottomRight()), withAlpha(colors.background, 165));
    painter.setPen(colors.accent);
    painter.setBrush(withAlpha(colors.accent, 25));
    painter.drawRect(window);
}

void paintRulerTicks(QPainter& painter, const std::vector<AxisTicks::Tick>& ticks, const PlotFrame& frame,
                     const QColor& color, const ChartColors& colors)
{
    const QFontMetricsF metrics(painter.font());
    const QRectF& area = frame.area;
    for (const AxisTicks::Tick& tick : ticks) {
        const double x = frame.xOf(tick.value);
        painter.setPen(colors.axis);
        painter.drawLine(QLineF(x, area.top() + 4, x, area.bottom()));
        painter.setPen(color);
        if (x + 4 + metrics.horizontalAdvance(tick.label) < area.right() + 10)
            painter.drawText(QPointF(x + 4, area.center().y() + metrics.capHeight() / 2), tick.label);
    }
}

void paintRuler(QPainter& painter, const TimelineModel& model, const TimelineLayout& layout, const ChartColors& colors)
{
    const TimeAxis& axis = model.catalog.timeAxis;
    const QRectF& area = layout.ruler.area;
    const Range time = layout.ruler.time;
    const int most = int(area.width() / (6.5 * QFontMetricsF(painter.font()).height()));
    paintGutterText(painter, axis.titleWithoutUnit(), layout.ruler, colors);
    paintRulerTicks(painter, axis.countUnit().isEmpty() ? elapsedTicks(time, most) : axisTicks(time, most, 99, 1).ticks,
                    layout.ruler, colors.text, colors);
    painter.setPen(colors.axis);
    painter.drawLine(area.bottomLeft(), area.bottomRight());
    if (const std::optional<DayClock>& clock = model.clock()) {
        paintGutterText(painter, clock->title, layout.clock, colors);
        painter.save();
        painter.setFont(scaledFont(painter.font(), 0.88));
        paintRulerTicks(painter, clock->ticks(time, most), layout.clock, colors.mutedText, colors);
        painter.restore();
    }
}

void paintTrackLabel(QPainter& painter, const TimelineModel& model, const TimelineLayout::Row& row, double width,
                     const ChartColors& colors)
{
    const Track& track = *row.row.track;
    const QFont usual = painter.font();
    QFont bold = usual;
    bold.setBold(true);
    const QFontMetricsF metrics(usual);
    const QPointF start = labelStart(row) + QPointF(0, metrics.ascent());
    const QString title = QFontMetricsF(bold).elidedText(printable(withUnit(track.title, model.contentOf(track).unit)),
                                                         Qt::ElideMiddle, width - start.x() - 22);
    painter.setFont(bold);
    painter.setPen(colors.text);
    painter.drawText(start, title);
    painter.setFont(usual);
    painter.setPen(colors.mutedText);
    const QPointF owner = start + (row.bounds.height() < 2 * metrics.height() + 4
                                       ? QPointF(QFontMetricsF(bold).horizontalAdvance(title) + 8, 0)
                                       : QPointF(0, metrics.height()));
    painter.drawText(owner, metrics.elidedText(printable(track.owner), Qt::ElideMiddle, width - owner.x() - 2));
    if (track.children.empty())
        return;
    const QPointF middle = start + QPointF(-9, -metrics.capHeight() / 2);
    const bool isOpen = model.workspace.tracks.unfolded.contains(track.id);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(colors.mutedText, 1.5));
    painter.drawPolyline((isOpen ? QPolygonF({QPointF(-4, -2), QPointF(0, 2), QPointF(4, -2)})
                                 : QPolygonF({QPointF(-2, -4), QPointF(2, 0), QPointF(-2, 4)}))
                             .translated(middle));
    painter.setRenderHint(QPainter::Antialiasing, false);
}

void paintLanesOfTrack(QPainter& painter, const std::vector<Lane>& lanes, const TimelineLayout::Row& row,
                       const ChartColors& colors)
{
    for (size_t lane = 0; lane < lanes.size(); ++lane) {
        const PlotFrame frame = row.laneFrame(lane);
        const QRectF room(QPointF(frame.area.left() / 2, frame.area.top()), frame.area.bottomLeft() - QPointF(6, 0));
        painter.setPen(colors.mutedText);
        painter.drawText(
            room, Qt::AlignRight | Qt::AlignVCenter,
            QFontMetricsF(painter.font()).elidedText(printable(lanes[lane].title), Qt::ElideMiddle, room.width()));
        paintLane(painter, lanes[lane], frame, colors);
    }
}

/// A stroke in each column of pixels that has a line other than a step's.
void paintLogMarks(QPainter& painter, const ShownLog& shown, const PlotFrame& frame, const ChartColors& colors)
{
    const ProgramLog& log = *shown.log;
    for (auto [place, end] = shown.linesWithin(frame.time); place < end; ++place) {
        if (log.roles[place] == ProgramLog::Role::Step)
            continue;
        const double x = std::floor(frame.xOf(log.times[place] + shown.offset));
        painter.fillRect(QRectF(x, frame.area.top() + 2, 2, frame.area.height() - 4), colors.mutedText);
        place = std::max(place, shown.linesWithin({frame.timeAt(x), frame.timeAt(x + 1)}).second - 1);
    }
}

void paintFindings(QPainter& painter, const TrackContent& content, const PlotFrame& frame, const ChartColors& colors)
{
    for (const TrackMark& mark : content.marks) {
        const QRectF bounds = findingBounds(mark, frame);
        if (bounds.isNull())
            continue;
        const QColor color = std::array{colors.mutedText, colors.doubt, colors.bad}.at(size_t(mark.urgency));
        painter.fillRect(QRectF(bounds.topLeft(), QSizeF(bounds.width(), 3)), color);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        painter.setBrush(color);
        const QRectF sign(bounds.topLeft(), QSizeF(bounds.height(), bounds.height()));
        painter.drawRoundedRect(sign, 3, 3);
        painter.setPen(colors.background);
        painter.drawText(sign, Qt::AlignCenter, mark.urgency == Finding::Urgency::None ? u"i"_s : u"!"_s);
        painter.setRenderHint(QPainter::Antialiasing, false);
    }
}

} // namespace

QPointF labelStart(const TimelineLayout::Row& row)
{
    return {22.0 + 12 * row.row.depth, row.bounds.top() + (row.row.track->isLow() ? 5 : 2)};
}

QRectF findingBounds(const TrackMark& mark, const PlotFrame& frame)
{
    constexpr double side = 14;
    const Range time = mark.time.value_or(frame.time);
    if (time.overlap(frame.time) < 0)
        return {};
    const double left = frame.xOf(std::max(time.low, frame.time.low));
    return {left, frame.area.top() - 3,
            mark.time ? std::max(side, frame.xOf(std::min(time.high, frame.time.high)) - left) : side, side};
}

void paintTimeline(QPainter& painter, const TimelineModel& model, TimelineLayout& layout, const ChartColors& colors)
{
    std::vector<const TrackContent*> contents(layout.rows.size());
    std::ranges::transform(layout.rows, contents.begin(),
                           [&](const TimelineLayout::Row& row) { return &model.contentOf(*row.row.track); });
    std::vector<std::optional<TrackDrawing>> drawings(contents.size());
    std::vector<QImage> images(contents.size());
    const double pixelRatio = painter.deviceTransform().m11();
    const TrackContent* leading = model.tree().empty() ? nullptr : &model.contentOf(model.tree().front());
    QImage wholeRun;
    parallelFor(contents.size() + (leading ? 1 : 0), [&](size_t row) {
        if (row == contents.size()) {
            wholeRun = TrackDrawing(*leading, layout.overview, {}, pixelRatio).raster();
            return;
        }
        const auto zoom = model.workspace.ownZooms.find(trackZoomKey(*layout.rows[row].row.track));
        const TrackDrawing& drawing =
            drawings[row].emplace(*contents[row], layout.rows[row].frame,
                                  zoom == model.workspace.ownZooms.end() ? std::nullopt : zoom->second.y, pixelRatio);
        if (!contents[row]->isState)
            images[row] = drawing.raster();
    });

    paintOverview(painter, wholeRun, layout, colors);
    paintRuler(painter, model, layout, colors);
    for (size_t lane = 0; lane < layout.lanes.size(); ++lane) {
        paintGutterText(painter, model.lanes()[lane].title, layout.lanes[lane], colors);
        paintLane(painter, layout.shownLanes[lane], layout.lanes[lane], colors);
    }
    for (size_t log = 0; log < layout.logs.size(); ++log) {
        const ShownLog& shown = model.logs()[log];
        paintGutterText(painter, model.workspace.isComparison() ? u"Log of "_s + shown.label : u"Log"_s,
                        layout.logs[log], colors);
        paintLogMarks(painter, shown, layout.logs[log], colors);
    }
    if (!layout.notes.empty())
        paintGutterText(painter, u"Notes"_s, layout.notes.front(), colors);
    paintNotes(painter, model.workspace.notes, layout.notes, colors);
    if (const Lane* ledger = model.onlyLedger())
        shadeWaste(painter, *ledger, layout.tracks);
    paintBoundaries(painter, layout.shownLanes, model.workspace.notes, layout.tracks, colors);
    for (size_t index = 0; index < layout.rows.size(); ++index) {
        TimelineLayout::Row& row = layout.rows[index];
        const TrackDrawing& drawing = drawings[index].value();
        row.frame = drawing.frame();
        painter.save();
        painter.setClipRect(row.shown);
        const QColor shade =
            mixed(colors.background, row.row.isPinned ? colors.accent : colors.text, row.row.isPinned ? 0.09F : 0.035F);
        painter.fillRect(
            QRectF(row.bounds.topLeft(),
                   QSizeF(row.row.track->kind == Track::Kind::Folder ? row.bounds.width() : layout.labelWidth,
                          row.bounds.height())),
            shade);
        painter.fillRect(QRectF(row.bounds.topLeft(), QSizeF(row.bounds.width(), 1)),
                         mixed(colors.background, colors.text, 0.16F));
        paintTrackLabel(painter, model, row, layout.labelWidth, colors);
        painter.setFont(scaledFont(painter.font(), 0.88));
        if (!row.row.track->isLow())
            drawing.paintAxis(painter, colors);
        paintLanesOfTrack(painter, contents[index]->lanes, row, colors);
        if (contents[index]->isState)
            drawing.paint(painter);
        else
            painter.drawImage(row.frame.area.topLeft(), images[index]);
        paintFindings(painter, *contents[index], row.frame, colors);
        painter.restore();
    }
    if (layout.legend)
        layout.legend->paint(painter, {legendMargin, layout.tracks.area.bottom() + legendMargin}, colors);
    if (layout.rows.empty()) {
        painter.setPen(colors.mutedText);
        painter.drawText(layout.tracks.area, Qt::AlignCenter, u"No tracks match the filters."_s);
    }
}

} // namespace hws
