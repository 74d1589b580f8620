#include "widgets/chart/time_chart.h"
#include "widgets/chart/zoom_steps.h"

#include <QMouseEvent>

namespace hws {

void TimeChart::step(Qt::Orientation axis, double factor, double shift)
{
    requestRange(axis, axis == Qt::Horizontal ? stepped(visibleTime(), allowedFactor(visibleTime(), factor), shift)
                                              : stepped(m_zoom.y.value_or(m_frame.values), factor, shift));
}

void TimeChart::mousePressEvent(QMouseEvent* event)
{
    endDrag();
    m_drag = Drag::begunBy(*event, m_frame);
    event->setAccepted(m_drag.has_value());
    if (m_drag && m_drag->kind == Drag::Kind::Pan)
        setCursor(Qt::ClosedHandCursor);
}

void TimeChart::mouseMoveEvent(QMouseEvent* event)
{
    // A menu or a dialog that opened meanwhile has taken the release.
    if (event->buttons() == Qt::NoButton)
        endDrag();
    if (m_drag) {
        m_drag->end = event->position();
        if (m_drag->kind == Drag::Kind::Pan)
            pan(*m_drag);
        update();
    } else if (m_frame.area.contains(event->position())) {
        moveCursor(m_frame.timeAt(event->position().x()), event->position().y());
    } else {
        moveCursor(std::nullopt, std::nullopt);
    }
}

void TimeChart::mouseReleaseEvent(QMouseEvent* event)
{
    std::optional<Drag> drag = endDrag();
    if (!drag)
        return;
    drag->end = event->position();
    moveCursor(std::nullopt, std::nullopt);
    const PlotZoom ranges = draggedRanges(*drag);
    if (drag->kind == Drag::Kind::Mark)
        emit marked(ranges.x);
    else if (drag->kind == Drag::Kind::Zoom && ranges != PlotZoom())
        emit zoomRequested({ranges.x ? ranges.x : m_zoom.x, ranges.y ? ranges.y : m_zoom.y}, false);
}

void TimeChart::mouseDoubleClickEvent(QMouseEvent* event)
{
    if (event->button() == Qt::LeftButton)
        emit zoomRequested({}, false);
}

void TimeChart::wheelEvent(QWheelEvent* event)
{
    const WheelTurn turn(*event);
    const QPointF pointer = m_frame.nearestInside(event->position());
    if (turn.zooms && (event->modifiers() & Qt::ShiftModifier || event->position().x() < m_frame.area.left())) {
        requestRange(Qt::Vertical,
                     scaledAbout(m_zoom.y.value_or(m_frame.values), m_frame.valueAt(pointer.y()), turn.factor));
    } else if (turn.zooms) {
        requestRange(Qt::Horizontal, scaledAbout(visibleTime(), m_frame.timeAt(pointer.x()),
                                                 allowedFactor(visibleTime(), turn.factor)));
    } else if (turn.pans && m_zoom.x) {
        step(Qt::Horizontal, 1, turn.shift);
    } else {
        event->ignore();
    }
}

void TimeChart::keyPressEvent(QKeyEvent* event)
{
    if (event->key() != Qt::Key_Left && event->key() != Qt::Key_Right) {
        QWidget::keyPressEvent(event);
        return;
    }
    const Range time = visibleTime();
    const double from = m_cursor && time.contains(*m_cursor) ? *m_cursor : time.low;
    const double to =
        std::clamp(from + ((event->key() == Qt::Key_Left ? -0.01 : 0.01) * time.span()), time.low, time.high);
    moveCursor(to, m_frame.area.center().y());
    if (event->modifiers() & Qt::ShiftModifier) {
        // The end of the mark that the cursor stood on moves with it.
        double anchor = from;
        if (m_mark && (m_mark->low == from || m_mark->high == from))
            anchor = m_mark->low == from ? m_mark->high : m_mark->low;
        emit marked(Range{std::min(anchor, to), std::max(anchor, to)});
    }
}

void TimeChart::leaveEvent(QEvent* /*event*/)
{
    moveCursor(std::nullopt, std::nullopt);
}

PlotZoom TimeChart::draggedRanges(const Drag& drag) const
{
    // A hand wobbles, so a drag zooms both axes only when it clearly means to.
    constexpr double clearDrag = 30;
    std::optional<Range> values;
    if (drag.kind == Drag::Kind::Zoom && !plot().isState)
        values = drag.values(drag.box().width() < Drag::shortest ? Drag::shortest : clearDrag);
    std::optional<Range> time = drag.time(values ? clearDrag / 2 : Drag::shortest);
    if (const double least = shortestZoom(plot(), m_wholeTime);
        drag.kind == Drag::Kind::Zoom && time && time->span() < least)
        time = stepped(*time, least / time->span(), 0);
    return {time, values};
}

double TimeChart::allowedFactor(Range time, double factor) const
{
    return std::max(factor, std::min(1.0, shortestZoom(plot(), m_wholeTime) / time.span()));
}

void TimeChart::pan(const Drag& drag)
{
    emit zoomRequested(
        {zoomWithin(drag.pannedTime(), m_wholeTime), m_zoom.y ? std::optional(drag.pannedValues()) : std::nullopt},
        true);
}

std::optional<Drag> TimeChart::endDrag()
{
    if (m_drag)
        unsetCursor();
    return std::exchange(m_drag, std::nullopt);
}

void TimeChart::requestRange(Qt::Orientation axis, Range range)
{
    if (axis == Qt::Horizontal)
        emit zoomRequested({zoomWithin(range, m_wholeTime), m_zoom.y}, true);
    else if (!plot().isState)
        emit zoomRequested({m_zoom.x, range}, true);
}

void TimeChart::moveCursor(std::optional<double> time, std::optional<double> pointerY)
{
    m_pointerY = pointerY;
    m_cursor = time;
    update();
    emit cursorMoved(time);
}

} // namespace hws
