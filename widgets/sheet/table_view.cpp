#include "widgets/sheet/table_view.h"

#include "widgets/common/popup_menu.h"
#include "widgets/sheet/table_painting.h"

#include "core/sheets/sheet_data.h"
#include <QClipboard>
#include <QGuiApplication>
#include <QKeyEvent>
#include <QScrollBar>

namespace hws {
namespace {

/// A table shows all of its rows up to the first count, and beyond it scrolls through the second.
constexpr int mostUnscrolledRows = 20;
constexpr int scrolledRows = 15;

} // namespace

TableView::TableView(const Table& table, QWidget* parent)
    : QTableView(parent)
    , m_model(new TableModel(table, this))
{
    auto* delegate = new CellDelegate(*m_model, this);
    for (int column = 0; column < m_model->columnCount(); ++column)
        m_wantedWidths.push_back(delegate->columnWidth(column, font()));
    setItemDelegate(delegate);
    setHorizontalHeader(new TableHeader(*m_model, this));
    verticalHeader()->hide();
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 8);
    setModel(m_model);
    setSortingEnabled(true);

    QSizePolicy policy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    policy.setHeightForWidth(true);
    setSizePolicy(policy);
    setFrameShape(NoFrame);
    setShowGrid(false);
    setSelectionBehavior(SelectRows);
    setTabKeyNavigation(false);
    setHorizontalScrollMode(ScrollPerPixel);
    setVerticalScrollBarPolicy(m_model->rowCount() > mostUnscrolledRows ? Qt::ScrollBarAlwaysOn
                                                                        : Qt::ScrollBarAlwaysOff);
    setMouseTracking(true);
    viewport()->setAttribute(Qt::WA_Hover);

    connect(this, &QTableView::doubleClicked, this, &TableView::follow);
    connect(this, &QTableView::clicked, this, [this](const QModelIndex& index) {
        if (index.column() == 0 && QGuiApplication::keyboardModifiers() == Qt::NoModifier)
            follow(index);
    });
}

void TableView::copyAll() const
{
    copy(false);
}

int TableView::unscrolledWidth() const
{
    int needed = std::ssize(m_model->table().rows) > mostUnscrolledRows ? verticalScrollBar()->sizeHint().width() : 0;
    for (const int wanted : m_wantedWidths)
        needed += leastWidth(wanted);
    return needed;
}

int TableView::heightForWidth(int width) const
{
    // A search must not make the page jump.
    const auto rows = int(m_model->table().rows.size());
    const bool scrolls = rows > mostUnscrolledRows;
    return horizontalHeader()->sizeHint().height() +
           ((scrolls ? scrolledRows : rows) * verticalHeader()->defaultSectionSize()) +
           (unscrolledWidth() > width ? horizontalScrollBar()->sizeHint().height() : 0);
}

void TableView::resizeEvent(QResizeEvent* event)
{
    if (event->size().width() != event->oldSize().width())
        fitColumns();
    QTableView::resizeEvent(event);
}

void TableView::mouseMoveEvent(QMouseEvent* event)
{
    const QModelIndex index = indexAt(event->position().toPoint());
    const bool isLink = index.column() == 0 && !m_model->link(index).isEmpty();
    viewport()->setCursor(isLink ? Qt::PointingHandCursor : Qt::ArrowCursor);
    QTableView::mouseMoveEvent(event);
}

void TableView::keyPressEvent(QKeyEvent* event)
{
    if (event == QKeySequence::Copy)
        copy(selectionModel()->hasSelection());
    else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        follow(currentIndex());
    else
        QTableView::keyPressEvent(event);
}

void TableView::contextMenuEvent(QContextMenuEvent* event)
{
    const QModelIndex index = currentIndex();
    QMenu* menu = newPopupMenu(this);
    if (index.isValid() && !m_model->link(index).isEmpty())
        menu->addAction(u"&Show"_s, this, [this, index] { follow(index); });
    menu->addAction(u"&Copy"_s, this, [this] { copy(true); })->setEnabled(selectionModel()->hasSelection());
    menu->addAction(u"Copy &All"_s, this, &TableView::copyAll);
    menu->addSeparator();
    const int column = std::max(0, index.column());
    menu->addAction(u"Sort &Up by This Column"_s, this, [this, column] { sortByColumn(column, Qt::AscendingOrder); });
    menu->addAction(u"Sort &Down by This Column"_s, this,
                    [this, column] { sortByColumn(column, Qt::DescendingOrder); });
    menu->popup(event->globalPos());
}

int TableView::leastWidth(int wanted) const
{
    return std::min(wanted, 18 * fontMetrics().height());
}

void TableView::fitColumns()
{
    std::vector<int> widths;
    int spare = viewport()->width();
    for (const int wanted : m_wantedWidths)
        spare -= widths.emplace_back(leastWidth(wanted));
    for (size_t column = 0; column < widths.size() && spare > 0; ++column) {
        const int added = std::min(spare, m_wantedWidths[column] - widths[column]);
        widths[column] += added;
        spare -= added;
    }
    // Beside a last column of text, which can take what is left over, the columns stay within sight of each other.
    const int count = m_model->columnCount();
    spare = std::max(spare, 0);
    const int share = std::min(spare / count, m_model->isNumeric(count - 1) ? spare : 4 * fontMetrics().height());
    widths.back() += spare - (share * count);
    for (int column = 0; column < count; ++column)
        setColumnWidth(column, widths[static_cast<size_t>(column)] + share);
}

void TableView::copy(bool selectedOnly) const
{
    std::vector<size_t> rows;
    for (int position = 0; position < m_model->rowCount(); ++position) {
        if (!selectedOnly || selectionModel()->isRowSelected(position))
            rows.push_back(m_model->tableRow(position));
    }
    QGuiApplication::clipboard()->setText(tableText(m_model->table(), rows));
}

void TableView::follow(const QModelIndex& index)
{
    if (const Link link = index.isValid() ? m_model->link(index) : Link(); !link.isEmpty())
        emit followed(link);
}

} // namespace hws
