#include "widgets/sheet/table_model.h"

#include <numeric>

namespace hws {

TableModel::TableModel(const Table& table, QObject* parent)
    : QAbstractTableModel(parent)
    , m_table(table)
    , m_order(table.rows.size())
{
    std::iota(m_order.begin(), m_order.end(), 0);
    for (size_t column = 0; column < static_cast<size_t>(table.columns.size()); ++column)
        m_isNumeric.push_back(std::ranges::any_of(
            table.rows, [column](const Table::Row& row) { return row.cells[column].value.has_value(); }));
}

int TableModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_order.size());
}

int TableModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_table.columns.size());
}

QVariant TableModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    if (role == Qt::DisplayRole)
        return printable(cell(index).text);
    if (role == Qt::AccessibleDescriptionRole)
        return markText(cell(index).mark);
    return role == Qt::TextAlignmentRole ? alignment(index.column()) : QVariant();
}

QVariant TableModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount())
        return {};
    if (role == Qt::DisplayRole)
        return printable(m_table.columns[section]);
    return role == Qt::TextAlignmentRole ? alignment(section) : QVariant();
}

void TableModel::sort(int column, Qt::SortOrder order)
{
    const auto precedes = [&](size_t leftRow, size_t rightRow) {
        const Table::Cell* left = &m_table.rows[leftRow].cells[static_cast<size_t>(column)];
        const Table::Cell* right = &m_table.rows[rightRow].cells[static_cast<size_t>(column)];
        const auto isMissing = [&](const Table::Cell* cell) {
            return isNumeric(column) ? !cell->value : cell->text.isEmpty() || cell->text == dash();
        };
        if (isMissing(left) || isMissing(right))
            return !isMissing(left);
        if (order == Qt::DescendingOrder)
            std::swap(left, right);
        return isNumeric(column) ? *left->value < *right->value : naturalLess(left->text, right->text);
    };
    m_sortColumn = column;
    m_sortOrder = order;
    beginResetModel();
    m_order.clear();
    const auto isFound = [&](const Table::Cell& cell) { return cell.text.contains(m_search, Qt::CaseInsensitive); };
    for (size_t row = 0; row < m_table.rows.size(); ++row) {
        if (m_search.isEmpty() || std::ranges::any_of(m_table.rows[row].cells, isFound))
            m_order.push_back(row);
    }
    if (column >= 0 && column < columnCount())
        std::ranges::stable_sort(m_order, precedes);
    endResetModel();
}

void TableModel::search(const QString& text)
{
    m_search = text.trimmed();
    sort(m_sortColumn, m_sortOrder);
}

const Table::Cell& TableModel::cell(const QModelIndex& index) const
{
    return m_table.rows[tableRow(index.row())].cells[static_cast<size_t>(index.column())];
}

QVariant TableModel::alignment(int column) const
{
    return ((isNumeric(column) ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter).toInt();
}

} // namespace hws
