#include "views/charts/chart_grid.h"
#include "widgets/common/popup_menu.h"

#include <QKeyEvent>
#include <QScrollBar>

namespace hws {

void ChartGrid::mousePressEvent(QMouseEvent* event)
{
    const GridCell cell{m_rows.rowBelow(verticalScrollBar()->value() + event->pos().y()), 0};
    if (event->button() != Qt::LeftButton || cell.row == m_rows.rows().size() ||
        m_rows.rows()[cell.row].kind != GridRow::Kind::Heading || !screenRect(cell).contains(event->pos()))
        return;
    m_current.reset();
    activate(cell,
             m_rows.rows()[cell.row].section->device && m_headings.infoButton(screenRect(cell)).contains(event->pos()));
}

void ChartGrid::keyPressEvent(QKeyEvent* event)
{
    const std::optional<GridCell> cell = currentCell();
    if (!cell || event->modifiers() & (Qt::ControlModifier | Qt::AltModifier)) {
        event->ignore();
        return;
    }
    // The first arrow key shows where the keyboard is, and moves nothing.
    const bool isShown = m_current && m_rows.find(*m_current) == cell;
    const int direction = event->key() == Qt::Key_Left || event->key() == Qt::Key_Up ? -1 : 1;
    switch (event->key()) {
    case Qt::Key_Left:
    case Qt::Key_Right:
        moveTo(isShown ? m_rows.stepAcross(*cell, direction) : *cell);
        break;
    case Qt::Key_Up:
    case Qt::Key_Down:
        moveTo(isShown ? m_rows.stepDown(*cell, direction) : *cell);
        break;
    case Qt::Key_Home:
        moveTo({});
        break;
    case Qt::Key_End:
        moveTo(m_rows.stepDown({m_rows.rows().size(), 0}, -1));
        break;
    case Qt::Key_Return:
    case Qt::Key_Enter:
    case Qt::Key_Space:
    case Qt::Key_I:
        activate(*cell, event->key() == Qt::Key_I);
        break;
    default:
        QAbstractScrollArea::keyPressEvent(event);
    }
}

void ChartGrid::contextMenuEvent(QContextMenuEvent* event)
{
    if (const ChartCard* card = currentCard(); card && event->reason() == QContextMenuEvent::Keyboard) {
        card->chart().showMenu(card->mapToGlobal(card->rect().center()));
        return;
    }
    QMenu* menu = newPopupMenu(this);
    menu->addAction(u"&Expand All Sections"_s, this, [this] { setAllCollapsed(false); });
    menu->addAction(u"&Collapse All Sections"_s, this, [this] { setAllCollapsed(true); });
    menu->popup(event->globalPos());
}

void ChartGrid::focusInEvent(QFocusEvent* /*event*/)
{
    showCurrent();
}

void ChartGrid::focusOutEvent(QFocusEvent* /*event*/)
{
    showCurrent();
}

std::optional<GridCell> ChartGrid::currentCell() const
{
    if (m_current) {
        const std::optional<GridCell> cell = m_rows.find(*m_current);
        if (cell && screenRect(*cell).intersects(viewport()->rect()))
            return cell;
    }
    const size_t row = m_rows.rowBelow(verticalScrollBar()->value());
    return row < m_rows.rows().size() ? m_rows.find(m_rows.placeOf({row, 0})) : std::nullopt;
}

void ChartGrid::moveTo(GridCell cell)
{
    constexpr int margin = 8;
    m_current = m_rows.placeOf(cell);
    const QRect rect = m_rows.rectOf(cell);
    QScrollBar* bar = verticalScrollBar();
    bar->setValue(std::min(rect.top() - margin, std::max(bar->value(), rect.bottom() + margin - viewport()->height())));
    showCurrent();
}

void ChartGrid::showCurrent()
{
    if (m_isStale)
        return;
    placeWidgets();
    viewport()->update();
}

void ChartGrid::activate(GridCell cell, bool opensFacts)
{
    const GridRow& row = m_rows.rows()[cell.row];
    if (opensFacts) {
        m_headings.toggleFacts(*row.section);
        layOut(anchor());
    } else if (row.kind == GridRow::Kind::Cards) {
        emit expandRequested(row.charts[cell.column]);
    } else {
        m_session.edit(Change::Sections, [id = row.section->id](Workspace& workspace) {
            if (workspace.collapsedSections.erase(id) == 0)
                workspace.collapsedSections.insert(id);
        });
    }
}

} // namespace hws
