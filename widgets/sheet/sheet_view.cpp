#include "widgets/sheet/sheet_view.h"

#include "widgets/sheet/box_card.h"

#include <QApplication>
#include <QBoxLayout>
#include <QHeaderView>
#include <QScrollBar>
#include <QTableView>
#include <QWheelEvent>

namespace hws {
namespace {

constexpr int cardGap = 10;

/// By the title of the table and the heading of the column.
using SortOrders = QHash<std::pair<QString, QString>, Qt::SortOrder>;

std::pair<QString, QString> sortKey(const QTableView& table, int column)
{
    return {table.accessibleName(), table.model()->headerData(column, Qt::Horizontal).toString()};
}

SortOrders sortOrdersIn(const QWidget& sheet)
{
    SortOrders orders;
    for (const QTableView* table : sheet.findChildren<QTableView*>()) {
        const QHeaderView& header = *table->horizontalHeader();
        if (header.sortIndicatorSection() >= 0)
            orders.insert(sortKey(*table, header.sortIndicatorSection()), header.sortIndicatorOrder());
    }
    return orders;
}

void applySortOrders(const QWidget& sheet, SortOrders orders)
{
    for (QTableView* table : sheet.findChildren<QTableView*>()) {
        for (int column = 0; column < table->model()->columnCount(); ++column) {
            if (const auto key = sortKey(*table, column); orders.contains(key))
                table->sortByColumn(column, orders.take(key));
        }
    }
}

} // namespace

SheetView::SheetView(Exporter& exporter, QWidget* parent)
    : QScrollArea(parent)
    , m_exporter(exporter)
{
    setFrameShape(NoFrame);
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    // A bar that comes and goes would have every box laid out twice.
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
}

void SheetView::setSheet(Sheet sheet)
{
    const int position = verticalScrollBar()->value();
    const SortOrders orders = sortOrdersIn(*this);
    // A link in one of its cards may be what brought the new sheet.
    if (QWidget* old = takeWidget())
        old->deleteLater();
    m_cards.clear();
    m_pairs.clear();

    auto* content = new QWidget(viewport());
    auto* column = new QVBoxLayout(content);
    column->setContentsMargins(cardGap, cardGap, cardGap, cardGap);
    column->setSpacing(cardGap);
    for (auto& box : sheet)
        addCard(new BoxCard(std::move(box), m_exporter, content), *column);
    column->addStretch(1);
    applySortOrders(*content, orders);
    arrangePairs();
    setWidget(content);
    verticalScrollBar()->setValue(position);
}

std::optional<Exportable> SheetView::currentExportable() const
{
    std::optional<Exportable> firstInSight;
    for (const BoxCard* card : m_cards) {
        std::optional<Exportable> chart = card->visibleRegion().isEmpty() ? std::nullopt : card->exportable();
        if (chart && card->isAncestorOf(focusWidget()))
            return chart;
        if (!firstInSight)
            firstInSight = std::move(chart);
    }
    return firstInSight;
}

void SheetView::resizeEvent(QResizeEvent* event)
{
    arrangePairs();
    QScrollArea::resizeEvent(event);
}

void SheetView::wheelEvent(QWheelEvent* event)
{
    m_wheelHold.setRemainingTime(600);
    QScrollArea::wheelEvent(event);
}

bool SheetView::eventFilter(QObject* watched, QEvent* event)
{
    // A scroll area also watches its own bars, which are where wheelEvent() sends the event.
    if (event->type() != QEvent::Wheel || m_wheelHold.hasExpired() || qobject_cast<QScrollBar*>(watched))
        return QScrollArea::eventFilter(watched, event);
    wheelEvent(static_cast<QWheelEvent*>(event));
    event->accept();
    return true;
}

void SheetView::addCard(BoxCard* card, QBoxLayout& column)
{
    connect(card, &BoxCard::followed, this, &SheetView::followed);
    if (const auto* area = card->findChild<QAbstractScrollArea*>({}, Qt::FindDirectChildrenOnly))
        area->viewport()->installEventFilter(this);

    if (!card->fitsAbreast()) {
        column.addWidget(card);
    } else {
        if (m_cards.isEmpty() || !m_cards.last()->fitsAbreast() || m_pairs.last().layout->count() == 2) {
            m_pairs.append({new QHBoxLayout});
            column.addLayout(m_pairs.last().layout);
        }
        Pair& pair = m_pairs.last();
        pair.layout->addWidget(card);
        pair.cardWidth = std::max(pair.cardWidth, card->comfortableWidth());
    }
    m_cards << card;
}

void SheetView::arrangePairs()
{
    const int half = (viewport()->width() - (3 * cardGap)) / 2;
    for (const Pair& pair : std::as_const(m_pairs))
        pair.layout->setDirection(pair.cardWidth <= half ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom);
}

} // namespace hws
