#include "widgets/chart/time_chart.h"
#include "widgets/chart/zoom_steps.h"

#include <QMouseEvent>

#include <cmath>

namespace hws {
namespace {

constexpr double shortestTimeDrag = 5;
/// A hand wobbles, so a drag zooms the values only when it clearly means to.
constexpr double shortestValueDrag = 30;
constexpr double notchAngle = 120;

QPointF clampedTo(const QRectF& area, QPointF point)
{
    return {std::max(area.left(), std::min(point.x(), area.right())),
            std::max(area.top(), std::min(point.y(), area.bottom()))};
}

Range rangeBetween(double first, double second)
{
    return {std::min(first, second), std::max(first, second)};
}

} // namespace

void TimeChart::step(Qt::Orientation axis, double factor, double shift)
{
    requestRange(axis,
                 stepped(axis == Qt::Horizontal ? visibleTime() : m_zoom.y.value_or(m_frame.values), factor, shift));
}

void TimeChart::mousePressEvent(QMouseEvent* event)
{
    const bool isLeft = event->button() == Qt::LeftButton;
    if (!isLeft && event->button() != Qt::MiddleButton) {
        event->ignore();
        return;
    }
    Drag::Kind kind = Drag::Kind::Zoom;
    if (!isLeft || event->modifiers() & Qt::ControlModifier)
        kind = Drag::Kind::Pan;
    else if (event->modifiers() & Qt::ShiftModifier)
        kind = Drag::Kind::Mark;
    m_drag = Drag{kind, event->position(), event->position(), m_frame};
    if (kind == Drag::Kind::Pan)
        setCursor(Qt::ClosedHandCursor);
}

void TimeChart::mouseMoveEvent(QMouseEvent* event)
{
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
    std::optional<Drag> drag = std::exchange(m_drag, std::nullopt);
    unsetCursor();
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
    const QPoint angle = event->angleDelta();
    const QPointF pointer = clampedTo(m_frame.area, event->position());
    const bool withShift = event->modifiers().testFlag(Qt::ShiftModifier);
    if (event->modifiers() & Qt::ControlModifier) {
        const double factor = std::pow(0.8, (angle.x() + angle.y()) / notchAngle);
        if (withShift || event->position().x() < m_frame.area.left())
            requestRange(Qt::Vertical,
                         scaledAbout(m_zoom.y.value_or(m_frame.values), m_frame.valueAt(pointer.y()), factor));
        else
            requestRange(Qt::Horizontal, scaledAbout(visibleTime(), m_frame.timeAt(pointer.x()), factor));
    } else if (m_zoom.x && (withShift || std::abs(angle.x()) > std::abs(angle.y()))) {
        step(Qt::Horizontal, 1, -0.1 * (angle.x() + angle.y()) / notchAngle);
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
        emit marked(rangeBetween(anchor, to));
    }
}

void TimeChart::leaveEvent(QEvent* /*event*/)
{
    moveCursor(std::nullopt, std::nullopt);
}

PlotZoom TimeChart::draggedRanges(const Drag& drag) const
{
    const PlotFrame& frame = drag.frame;
    const QPointF start = clampedTo(frame.area, drag.start);
    const QPointF end = clampedTo(frame.area, drag.end);
    const double across = std::abs(end.x() - start.x());
    const double down = std::abs(end.y() - start.y());
    const bool spansValues = drag.kind == Drag::Kind::Zoom && !plot().isState &&
                             down >= (across < shortestTimeDrag ? shortestTimeDrag : shortestValueDrag);

    PlotZoom ranges;
    const Range time = rangeBetween(frame.timeAt(start.x()), frame.timeAt(end.x()));
    const Range values = rangeBetween(frame.valueAt(start.y()), frame.valueAt(end.y()));
    if (across >= (spansValues ? shortestValueDrag / 2 : shortestTimeDrag) && canZoomTo(time))
        ranges.x = time;
    if (spansValues && canZoomTo(values))
        ranges.y = values;
    return ranges;
}

void TimeChart::pan(const Drag& drag)
{
    const PlotFrame& frame = drag.frame;
    const double seconds = frame.timeAt(drag.start.x()) - frame.timeAt(drag.end.x());
    PlotZoom zoom{zoomWithin(frame.time.shifted(seconds), m_wholeTime), std::nullopt};
    if (m_zoom.y)
        zoom.y = frame.values.shifted(frame.valueAt(drag.start.y()) - frame.valueAt(drag.end.y()));
    emit zoomRequested(zoom, true);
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
