#include "widgets/sheet/stacked_bar.h"

#include "widgets/common/plain_text.h"
#include "widgets/common/theme.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

namespace hws {

StackedBar::StackedBar(const Table& table, QWidget* parent)
    : QWidget(parent)
    , m_table(table)
{
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    setCursor(Qt::PointingHandCursor);
}

bool StackedBar::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const Table::Row* row = rowAt(help->x());
    QToolTip::showText(help->globalPos(), row ? plainTooltip(captionOf(*row)) : QString(), this);
    return true;
}

void StackedBar::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setPen(ChartColors::of(palette()).text);
    double left = 0;
    for (const Table::Row& row : m_table.rows) {
        const double length = width() * shareOf(row).bar.value_or(0);
        const QRectF piece(left, 0, std::max(1.0, length - 1), height());
        painter.fillRect(piece, withAlpha(QColor(shareOf(row).barColor), 130));
        for (const QString& text : {captionOf(row), shareOf(row).text}) {
            if (fontMetrics().horizontalAdvance(text) + 8 < piece.width()) {
                painter.drawText(piece, Qt::AlignCenter, text);
                break;
            }
        }
        left += length;
    }
}

void StackedBar::mouseReleaseEvent(QMouseEvent* event)
{
    const Table::Row* row = rowAt(event->position().x());
    if (event->button() == Qt::LeftButton && row && !row->link.isEmpty())
        emit followed(row->link);
}

const Table::Row* StackedBar::rowAt(double x) const
{
    double right = 0;
    for (const Table::Row& row : m_table.rows) {
        right += width() * shareOf(row).bar.value_or(0);
        if (x < right)
            return &row;
    }
    return nullptr;
}

} // namespace hws
