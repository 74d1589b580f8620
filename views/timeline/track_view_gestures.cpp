#include "core/export/stacked_figure.h"
#include "views/timeline/track_view.h"
#include "widgets/chart/gestures.h"
#include "widgets/chart/zoom_steps.h"

#include "core/workspace/charts/plot_geometry.h"
#include <QMouseEvent>

namespace hws {

TrackView::Grip TrackView::gripAt(const QMouseEvent& event) const
{
    constexpr double reach = 4;
    const QPointF position = event.position();
    Grip grip{Grip::Kind::Measure, position, m_layout.tracks.time, snappedTimeAt(position.x())};
    if (const TimelineLayout::Row* row = m_layout.rowAt(position.y() - reach);
        row && position.x() < m_layout.labelWidth) {
        const bool isAtEdge = position.y() > row->bounds.bottom() - reach;
        grip.kind = isAtEdge ? Grip::Kind::Resize : Grip::Kind::Reorder;
        grip.row = *row;
    } else if (m_layout.overview.area.contains(position)) {
        grip.kind = Grip::Kind::Overview;
    } else if (event.button() == Qt::MiddleButton || event.modifiers() & Qt::ControlModifier) {
        grip.kind = Grip::Kind::Pan;
    } else if (const std::optional<Range> mark = m_session.mark()) {
        for (const auto& [held, other] : {std::pair(mark->low, mark->high), std::pair(mark->high, mark->low)})
            grip.anchor = std::abs(m_layout.tracks.xOf(held) - position.x()) <= reach ? other : grip.anchor;
    }
    return grip;
}

void TrackView::mousePressEvent(QMouseEvent* event)
{
    if (m_model && (event->button() == Qt::LeftButton || event->button() == Qt::MiddleButton))
        m_grip = gripAt(*event);
}

void TrackView::mouseMoveEvent(QMouseEvent* event)
{
    // A menu or a dialog that opened meanwhile has taken the release.
    if (event->buttons() == Qt::NoButton)
        m_grip.reset();
    if (!m_model)
        return;
    const QPointF position = event->position();
    m_pointer = position;
    const bool isOverTime = position.x() >= m_layout.tracks.area.left() && position.y() >= m_layout.ruler.area.top();
    m_session.setCursor(isOverTime ? std::optional(m_layout.tracks.timeAt(position.x())) : std::nullopt);
    if (m_grip)
        drag(*m_grip, position);
    else if (gripAt(*event).kind == Grip::Kind::Resize)
        viewport()->setCursor(Qt::SizeVerCursor);
    else
        viewport()->setCursor(stretchAt(position) || noteAt(position) || logLineAt(position) ? Qt::PointingHandCursor
                                                                                             : Qt::ArrowCursor);
    viewport()->update();
}

void TrackView::drag(Grip& grip, QPointF position)
{
    grip.hasMoved |= (position - grip.start).manhattanLength() >= Drag::shortest;
    if (!grip.hasMoved)
        return;
    const PlotFrame& overview = m_layout.overview;
    const auto between = [](double one, double other) { return Range{std::min(one, other), std::max(one, other)}; };
    if (grip.kind == Grip::Kind::Measure) {
        const Range time = between(grip.anchor, snappedTimeAt(position.x()));
        m_session.setMark(time.span() > 0 ? std::optional(time) : std::nullopt);
    } else if (grip.kind == Grip::Kind::Pan) {
        zoomTo(grip.time.shifted((grip.start.x() - position.x()) / m_layout.tracks.area.width() * grip.time.span()),
               true);
    } else if (grip.kind == Grip::Kind::Overview) {
        const double from = overview.timeAt(grip.start.x());
        const double to = overview.timeAt(overview.nearestInside(position).x());
        zoomTo(grip.time != overview.time && grip.time.contains(from) ? grip.time.shifted(to - from)
                                                                      : between(from, to),
               true);
    } else if (grip.kind == Grip::Kind::Resize && grip.row) {
        setHeight(grip.row->row.track->id, grip.row->bounds.height() + position.y() - grip.start.y());
    }
}

void TrackView::mouseReleaseEvent(QMouseEvent* event)
{
    std::optional<Grip> grip = std::exchange(m_grip, std::nullopt);
    if (!grip)
        return;
    drag(*grip, event->position());
    if (!grip->hasMoved)
        click(event->position());
    else if (grip->kind == Grip::Kind::Reorder && grip->row)
        dropRow(grip->row->row, event->position().y());
    viewport()->update();
}

void TrackView::click(QPointF position)
{
    const TimelineLayout::Row* row = m_layout.rowAt(position.y());
    const Range time = m_layout.tracks.time;
    if (const std::optional<size_t> note = noteAt(position)) {
        const Range own = m_session.workspace().notes[*note].time;
        own.span() > 0 ? zoomTo(own, false) : emit noteClicked(*note);
    } else if (const auto line = logLineAt(position)) {
        emit m_session.logLineRequested(line->first->run, line->second);
    } else if (const Lane::Stretch* stretch = stretchAt(position)) {
        zoomTo(stretch->time, false);
    } else if (m_layout.overview.area.contains(position)) {
        zoomTo(time.shifted(m_layout.overview.timeAt(position.x()) - time.low - time.span() / 2), false);
    } else if (row && row->pinButton(m_layout.labelWidth).contains(position)) {
        togglePin(row->row.track->id);
    } else if (row && (position.x() < m_layout.labelWidth || row->row.track->kind == Track::Kind::Folder)) {
        if (!row->row.track->children.empty())
            toggleFolding(row->row.track->id);
    } else {
        m_session.setMark(std::nullopt);
    }
}

void TrackView::dropRow(const TrackRow& row, double y)
{
    // It takes the place of the sibling under the pointer, or of the one whose children are there.
    std::optional<qsizetype> place;
    for (const TimelineLayout::Row& other : m_layout.rows) {
        if (other.row.isPinned == row.isPinned && row.siblings->contains(other.row.track->id) &&
            (!place || other.shown.top() <= y))
            place = row.siblings->indexOf(other.row.track->id);
    }
    if (place)
        move(row, *place - row.siblings->indexOf(row.track->id));
}

void TrackView::mouseDoubleClickEvent(QMouseEvent* event)
{
    if (event->position().x() < m_layout.labelWidth)
        mousePressEvent(event);
    else if (m_layout.tracks.area.contains(event->position()) || m_layout.overview.area.contains(event->position()))
        m_session.resetZoom();
}

void TrackView::wheelEvent(QWheelEvent* event)
{
    const WheelTurn turn(*event);
    const TimelineLayout::Row* row = m_layout.rowAt(event->position().y());
    const Range time = m_session.visibleTime();
    if (turn.zooms && event->modifiers() & Qt::ShiftModifier && row) {
        const QString key = trackZoomKey(*row->row.track);
        m_session.setZoomOf(key,
                            {m_session.zoomOf(key).x,
                             scaledAbout(row->frame.values, row->frame.valueAt(event->position().y()), turn.factor)},
                            true);
    } else if (turn.zooms) {
        zoomBy(turn.factor, m_layout.tracks.timeAt(m_layout.tracks.nearestInside(event->position()).x()));
    } else if (turn.pans) {
        zoomTo(stepped(time, 1, turn.shift), true);
    } else {
        QAbstractScrollArea::wheelEvent(event);
    }
}

void TrackView::keyPressEvent(QKeyEvent* event)
{
    const Range time = m_session.visibleTime();
    const double anchor =
        m_session.cursor() && time.contains(*m_session.cursor()) ? *m_session.cursor() : time.low + time.span() / 2;
    const int key = event->modifiers() & (Qt::ControlModifier | Qt::AltModifier) ? 0 : event->key();
    if (key == Qt::Key_W || key == Qt::Key_S)
        zoomBy(key == Qt::Key_W ? 0.8 : 1.25, anchor);
    else if (key == Qt::Key_A || key == Qt::Key_D)
        zoomTo(stepped(time, 1, key == Qt::Key_A ? -0.1 : 0.1), true);
    else if (key == Qt::Key_N)
        emit noteRequested(m_session.mark().value_or(Range{anchor, anchor}));
    else if (key == Qt::Key_M)
        emit measuringBegan();
    else if (key == Qt::Key_Escape)
        m_session.setMark(std::nullopt);
    else
        QAbstractScrollArea::keyPressEvent(event);
    if (m_pointer && m_session.cursor())
        m_session.setCursor(PlotFrame{m_layout.tracks.area, m_session.visibleTime()}.timeAt(m_pointer->x()));
}

void TrackView::zoomTo(Range time, bool isGradual)
{
    if (!m_model || !(time.span() > 0))
        return;
    if (const double lacking = m_model->shortestSpan() - time.span(); lacking > 0)
        time = {time.low - lacking / 2, time.high + lacking / 2};
    if (canZoomTo(time))
        m_session.setZoom(zoomWithin(time, widened(m_session.catalog().timeRange)), isGradual);
}

void TrackView::zoomBy(double factor, double anchor)
{
    const Range time = m_session.visibleTime();
    if (m_model)
        zoomTo(scaledAbout(time, anchor, std::max(factor, m_model->shortestSpan() / time.span())), true);
}

double TrackView::snappedTimeAt(double x) const
{
    constexpr double reach = 7;
    const PlotFrame& frame = m_layout.tracks;
    return snappedTime(m_layout.shownLanes, m_session.workspace().notes, frame.timeAt(frame.nearestInside({x, 0}).x()),
                       reach * frame.time.span() / frame.area.width());
}

} // namespace hws
