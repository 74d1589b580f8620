#include "widgets/sheet/drawing_view.h"

#include "widgets/common/figure_text.h"
#include "widgets/common/plain_text.h"

#include <QMouseEvent>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>

namespace hws {
namespace {

/// In the nearest row that has spots, from `row` on in that direction; `item` is cut to what that row has.
std::optional<Spot> spotFromRow(const Drawing& drawing, qsizetype row, int direction, size_t item)
{
    for (; row >= 0 && row < static_cast<qsizetype>(drawing.rowCount()); row += direction) {
        if (const size_t count = drawing.spotCount(static_cast<size_t>(row)); count > 0)
            return Spot{static_cast<size_t>(row), std::min(item, count - 1)};
    }
    return std::nullopt;
}

std::optional<Spot> spotAfterKey(const Drawing& drawing, Spot from, int key)
{
    constexpr size_t lastItem = std::numeric_limits<size_t>::max();
    const auto row = static_cast<qsizetype>(from.row);
    switch (key) {
    case Qt::Key_Up:
        return spotFromRow(drawing, row - 1, -1, from.item);
    case Qt::Key_Down:
        return spotFromRow(drawing, row + 1, 1, from.item);
    case Qt::Key_Left:
        return from.item > 0 ? Spot{from.row, from.item - 1} : spotFromRow(drawing, row - 1, -1, lastItem);
    case Qt::Key_Right:
        return from.item + 1 < drawing.spotCount(from.row) ? Spot{from.row, from.item + 1}
                                                           : spotFromRow(drawing, row + 1, 1, 0);
    case Qt::Key_Home:
        return spotFromRow(drawing, 0, 1, 0);
    case Qt::Key_End:
        return spotFromRow(drawing, static_cast<qsizetype>(drawing.rowCount()) - 1, -1, lastItem);
    default:
        return std::nullopt;
    }
}

} // namespace

DrawingView::DrawingView(std::unique_ptr<Drawing> drawing, QWidget* parent)
    : QAbstractScrollArea(parent)
    , m_drawing(std::move(drawing))
{
    QSizePolicy policy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    policy.setHeightForWidth(true);
    setSizePolicy(policy);
    setFrameShape(NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    viewport()->setMouseTracking(true);
}

int DrawingView::heightForWidth(int width) const
{
    return qCeil(m_drawing->preferredHeight(font(), width));
}

bool DrawingView::viewportEvent(QEvent* event)
{
    if (event->type() == QEvent::Leave && !hasFocus())
        setCurrent(std::nullopt);
    return QAbstractScrollArea::viewportEvent(event);
}

void DrawingView::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::FontChange)
        layOut();
    QAbstractScrollArea::changeEvent(event);
}

void DrawingView::resizeEvent(QResizeEvent* /*event*/)
{
    layOut();
}

void DrawingView::scrollContentsBy(int /*dx*/, int /*dy*/)
{
    m_drawing->scrollTo(static_cast<size_t>(verticalScrollBar()->value()));
    setCurrent(std::nullopt);
    viewport()->update();
}

void DrawingView::paintEvent(QPaintEvent* /*event*/)
{
    const ChartColors colors = ChartColors::of(palette());
    QPainter painter(viewport());
    painter.setFont(withoutColorFringes(font()));
    m_drawing->paint(painter, colors);
    if (!m_current)
        return;
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(withAlpha(colors.accent, hasFocus() ? 255 : 130));
    painter.setBrush(withAlpha(colors.accent, 28));
    painter.drawRoundedRect(m_drawing->details(*m_current).bounds.adjusted(0.5, 0.5, -0.5, -0.5), 3, 3);
}

void DrawingView::mouseMoveEvent(QMouseEvent* event)
{
    setCurrent(m_drawing->spotAt(event->position()), event->position().toPoint());
}

void DrawingView::mousePressEvent(QMouseEvent* event)
{
    m_pressed = event->button() == Qt::LeftButton ? m_drawing->spotAt(event->position()) : std::nullopt;
}

void DrawingView::mouseReleaseEvent(QMouseEvent* event)
{
    const std::optional<Spot> pressed = std::exchange(m_pressed, std::nullopt);
    if (pressed && pressed == m_drawing->spotAt(event->position())) {
        m_current = pressed;
        followCurrent();
    }
}

void DrawingView::keyPressEvent(QKeyEvent* event)
{
    const int key = event->key();
    if (key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Space)
        followCurrent();
    else if (const std::optional<Spot> next = spotAfterKey(*m_drawing, m_current.value_or(Spot()), key))
        moveTo(m_current ? next : spotFromRow(*m_drawing, verticalScrollBar()->value(), 1, 0));
    else
        QAbstractScrollArea::keyPressEvent(event);
}

void DrawingView::focusInEvent(QFocusEvent* event)
{
    if (event->reason() == Qt::TabFocusReason || event->reason() == Qt::BacktabFocusReason) {
        m_current = spotFromRow(*m_drawing, verticalScrollBar()->value(), 1, 0);
        viewport()->update();
    }
}

void DrawingView::focusOutEvent(QFocusEvent* /*event*/)
{
    setCurrent(std::nullopt);
}

void DrawingView::layOut()
{
    m_drawing->layOut(font(), viewport()->size(), Drawing::Overflow::Scroll);
    verticalScrollBar()->setPageStep(static_cast<int>(m_drawing->shownRowCount()));
    verticalScrollBar()->setMaximum(static_cast<int>(m_drawing->rowCount() - m_drawing->shownRowCount()));
}

void DrawingView::setCurrent(std::optional<Spot> spot, std::optional<QPoint> position)
{
    if (std::exchange(m_current, spot) == spot)
        return;
    const Drawing::SpotDetails details = spot ? m_drawing->details(*spot) : Drawing::SpotDetails();
    const QPoint below = QPointF(details.bounds.center().x(), details.bounds.bottom()).toPoint();
    viewport()->setCursor(details.link.isEmpty() ? Qt::ArrowCursor : Qt::PointingHandCursor);
    QToolTip::showText(viewport()->mapToGlobal(position.value_or(below)), plainTooltip(details.tooltip), viewport());
    viewport()->update();
}

void DrawingView::moveTo(std::optional<Spot> spot)
{
    if (!spot)
        return;
    const auto row = static_cast<int>(spot->row);
    QScrollBar& bar = *verticalScrollBar();
    bar.setValue(std::clamp(bar.value(), row - bar.pageStep() + 1, row));
    setCurrent(spot);
}

void DrawingView::followCurrent()
{
    if (const Link link = m_current ? m_drawing->details(*m_current).link : Link(); !link.isEmpty()) {
        QToolTip::hideText();
        emit followed(link);
    }
}

} // namespace hws
