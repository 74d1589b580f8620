#include "widgets/sheet/table_painting.h"

#include "widgets/common/figure_text.h"
#include "widgets/common/plain_text.h"
#include "widgets/common/theme.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

namespace hws {
namespace {

constexpr int cellPadding = 8;
constexpr int sortArrowRoom = 12;

/// Text that follows a column of numbers is indented, or the two would read as one.
int indentOf(const TableModel& model, int column)
{
    return column > 0 && model.isNumeric(column - 1) && !model.isNumeric(column) ? 2 * cellPadding : 0;
}

QRect textRoom(const QRect& cell, const TableModel& model, int column)
{
    return cell.adjusted(cellPadding + indentOf(model, column), 0, -cellPadding, 0);
}

QColor markColor(Table::Mark mark, const ChartColors& colors)
{
    // One of two is always the worse, and that needs no action.
    if (mark == Table::Mark::None || mark == Table::Mark::Worst)
        return colors.text;
    return mark == Table::Mark::Best ? colors.good : colors.doubt;
}

double markWidth(Table::Mark mark, const QFontMetricsF& metrics)
{
    return mark == Table::Mark::None ? 0 : std::ceil(metrics.horizontalAdvance(markText(mark))) + 18;
}

/// The mark's word in a pill at the right end of `room`, so that it does not rest on colour.
void paintMark(QPainter& painter, Table::Mark mark, const QRectF& room, const ChartColors& colors)
{
    const QFontMetricsF metrics(painter.font());
    QRectF pill(0, 0, markWidth(mark, metrics) - 6, metrics.height() + 1);
    pill.moveCenter({room.right() - 6 - (pill.width() / 2), room.center().y()});
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(withAlpha(markColor(mark, colors), 36));
    painter.drawRoundedRect(pill, pill.height() / 2, pill.height() / 2);
    painter.setPen(markColor(mark, colors));
    painter.drawText(pill, Qt::AlignCenter, markText(mark));
}

} // namespace

CellDelegate::CellDelegate(const TableModel& model, QObject* parent)
    : QStyledItemDelegate(parent)
    , m_model(model)
{
}

int CellDelegate::columnWidth(int column, const QFont& font) const
{
    const QFontMetricsF metrics(font);
    double width = widestText({m_model.table().columns[column]}, metrics) + sortArrowRoom;
    QStringList texts;
    for (const Table::Row& row : m_model.table().rows) {
        const Table::Cell& cell = row.cells[static_cast<size_t>(column)];
        texts << cell.text;
        if (cell.mark != Table::Mark::None)
            width = std::max(width, widestText({cell.text}, metrics) + markWidth(cell.mark, metrics));
    }
    return qCeil(std::max(width, widestText(std::move(texts), metrics))) + (2 * cellPadding) +
           indentOf(m_model, column);
}

void CellDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    const ChartColors colors = ChartColors::of(option.palette);
    const Table::Cell& cell = m_model.cell(index);
    painter->save();
    if (index.row() % 2 == 1)
        painter->fillRect(option.rect, withAlpha(colors.text, 9));
    if (option.state & QStyle::State_Selected)
        painter->fillRect(option.rect, withAlpha(colors.accent, 50));
    if (option.state & QStyle::State_HasFocus) {
        painter->setPen(colors.accent);
        painter->drawRect(option.rect.adjusted(0, 0, -1, -1));
    }
    if (cell.bar) {
        QRectF bar = option.rect.adjusted(cellPadding, 4, -cellPadding / 2, -4);
        painter->fillRect(bar, withAlpha(colors.text, 12));
        bar.setWidth(bar.width() * *cell.bar);
        painter->fillRect(bar, cell.barColor.isEmpty() ? withAlpha(colors.accent, 90)
                                                       : withAlpha(QColor(cell.barColor), 130));
    }

    QFont font = option.font;
    const bool isLink = index.column() == 0 && !m_model.link(index).isEmpty();
    font.setUnderline(isLink && (option.state & QStyle::State_MouseOver));
    painter->setFont(font);
    const QFontMetricsF metrics(font);
    QRectF room = textRoom(option.rect, m_model, index.column());
    const QString text = metrics.elidedText(printable(cell.text), Qt::ElideMiddle, room.width());
    painter->setPen(isLink ? option.palette.color(QPalette::Link) : markColor(cell.mark, colors));
    painter->drawText(room, index.data(Qt::TextAlignmentRole).toInt(), text);
    if (cell.mark != Table::Mark::None) {
        if (m_model.isNumeric(index.column()))
            room.setRight(room.right() - metrics.horizontalAdvance(text));
        paintMark(*painter, cell.mark, room, colors);
    }
    painter->restore();
}

bool CellDelegate::helpEvent(QHelpEvent* event, QAbstractItemView* view, const QStyleOptionViewItem& option,
                             const QModelIndex& index)
{
    if (!index.isValid())
        return false;
    const QString& text = m_model.cell(index).text;
    const bool isCut =
        option.fontMetrics.horizontalAdvance(text) > textRoom(option.rect, m_model, index.column()).width();
    QToolTip::showText(event->globalPos(), isCut ? plainTooltip(text) : QString(), view);
    return true;
}

TableHeader::TableHeader(const TableModel& model, QWidget* parent)
    : QHeaderView(Qt::Horizontal, parent)
    , m_model(model)
{
    setSectionsClickable(true);
    setSortIndicatorClearable(true);
    setSortIndicator(-1, Qt::AscendingOrder);
    viewport()->setBackgroundRole(QPalette::Base);
}

void TableHeader::paintSection(QPainter* painter, const QRect& rect, int section) const
{
    const ChartColors colors = ChartColors::of(palette());
    const bool isSorted = sortIndicatorSection() == section;
    const int alignment = model()->headerData(section, Qt::Horizontal, Qt::TextAlignmentRole).toInt();
    const QRect room = textRoom(rect, m_model, section);
    const QString text = fontMetrics().elidedText(model()->headerData(section, Qt::Horizontal).toString(),
                                                  Qt::ElideMiddle, room.width() - sortArrowRoom + 1);
    painter->fillRect(rect, colors.background);
    painter->setPen(mixed(colors.background, colors.text, 0.25F));
    painter->drawLine(rect.bottomLeft(), rect.bottomRight());
    painter->setPen(isSorted ? colors.text : colors.mutedText);
    QRect written;
    painter->drawText(room, alignment, text, &written);
    if (!isSorted)
        return;

    const QPointF middle((alignment & Qt::AlignRight) != 0 ? written.left() - 8 : written.right() + 9,
                         QRectF(rect).center().y());
    const double tip = sortIndicatorOrder() == Qt::AscendingOrder ? -2.5 : 2.5;
    painter->setRenderHint(QPainter::Antialiasing);
    painter->setPen(Qt::NoPen);
    painter->setBrush(colors.text);
    painter->drawPolygon(QPolygonF({middle + QPointF(-4, -tip), middle + QPointF(4, -tip), middle + QPointF(0, tip)}));
}

} // namespace hws
