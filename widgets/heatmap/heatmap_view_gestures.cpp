#include "widgets/chart/zoom_steps.h"
#include "widgets/heatmap/heatmap_view.h"

#include <QApplication>
#include <QMouseEvent>

namespace hws {

void HeatmapView::mousePressEvent(QMouseEvent* event)
{
    m_clickDelay.stop();
    if (!m_parts.cells.area.isEmpty())
        m_drag = Drag::begunBy(*event, m_parts.cells);
}

void HeatmapView::mouseMoveEvent(QMouseEvent* event)
{
    // A menu or a dialog that opened meanwhile has taken the release.
    if (event->buttons() == Qt::NoButton)
        m_drag.reset();
    if (!m_drag) {
        pointAt(event->position());
        return;
    }
    m_drag->end = event->position();
    update();
    if (m_drag->kind == Drag::Kind::Pan && m_isZoomed)
        emit zoomRequested(zoomWithin(m_drag->pannedTime(), m_wholeTime), true);
}

void HeatmapView::mouseReleaseEvent(QMouseEvent* event)
{
    std::optional<Drag> drag = std::exchange(m_drag, std::nullopt);
    if (!drag || drag->kind == Drag::Kind::Pan)
        return;
    drag->end = event->position();
    pointAt(event->position());
    if (drag->kind == Drag::Kind::Mark) {
        emit marked(drag->time());
    } else if (drag->time()) {
        emit zoomRequested(drag->time(), false);
    } else if (m_current && !m_isOnBand) {
        m_clicked = *m_current;
        m_clickDelay.start(m_isZoomed ? QApplication::doubleClickInterval() : 0);
    }
}

void HeatmapView::mouseDoubleClickEvent(QMouseEvent* event)
{
    m_clickDelay.stop();
    if (event->button() == Qt::LeftButton)
        emit zoomRequested(std::nullopt, false);
}

void HeatmapView::wheelEvent(QWheelEvent* event)
{
    const PlotFrame& frame = m_parts.cells;
    const WheelTurn turn(*event);
    if (turn.zooms && !frame.area.isEmpty()) {
        const double anchor = frame.timeAt(frame.nearestInside(event->position()).x());
        // A millionth of the run still tells single operations apart.
        const double factor = std::max(turn.factor, std::min(1.0, 1e-6 * m_wholeTime.span() / frame.time.span()));
        emit zoomRequested(zoomWithin(scaledAbout(frame.time, anchor, factor), m_wholeTime), true);
    } else if (turn.pans && m_shown && m_isZoomed) {
        emit zoomRequested(zoomWithin(stepped(frame.time, 1, turn.shift), m_wholeTime), true);
    } else {
        event->ignore();
    }
}

void HeatmapView::keyPressEvent(QKeyEvent* event)
{
    const int key = event->key();
    const int down = int(key == Qt::Key_Down) - int(key == Qt::Key_Up);
    const int across = int(key == Qt::Key_Right) - int(key == Qt::Key_Left);
    if (m_current && (key == Qt::Key_Return || key == Qt::Key_Enter)) {
        open(*m_current);
    } else if (!m_parts.cells.area.isEmpty() && (down != 0 || across != 0)) {
        const int stride = event->modifiers() & Qt::ShiftModifier ? 10 : 1;
        const auto moved = [stride](size_t from, int direction, size_t count) {
            return static_cast<size_t>(std::clamp<qint64>(qint64(from) + (direction * stride), 0, qint64(count) - 1));
        };
        const Heatmap& heatmap = m_shown->heatmap();
        m_current = m_current ? HeatmapCell{moved(m_current->row, down, heatmap.rows.size()),
                                            moved(m_current->column, across, heatmap.columnCount())}
                              : HeatmapCell();
        m_isOnBand = false;
        update();
    } else {
        QWidget::keyPressEvent(event);
    }
}

void HeatmapView::leaveEvent(QEvent* /*event*/)
{
    m_current.reset();
    update();
}

void HeatmapView::pointAt(QPointF position)
{
    m_isOnBand = m_parts.band.contains(position);
    m_current.reset();
    if (m_isOnBand || m_parts.cells.area.contains(position))
        m_current = m_shown->cells().cellAt(position, m_parts.cells.area);
    const bool opensChart = m_current && !m_isOnBand && m_shown->heatmap().rows[m_current->row].device;
    setCursor(opensChart ? Qt::PointingHandCursor : Qt::ArrowCursor);
    update();
}

void HeatmapView::open(HeatmapCell cell)
{
    // Whoever listens may replace the heatmap.
    const HeatmapPainter shown = *m_shown;
    if (const std::optional<DeviceKey>& device = shown.heatmap().rows[cell.row].device)
        emit opened(shown.heatmap().run, *device, shown.heatmap().what);
}

} // namespace hws
