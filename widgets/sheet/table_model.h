#pragma once

#include "core/sheets/sheet.h"

#include <QAbstractTableModel>

namespace hws {

/// A sheet's table in the order that the user chose. The table must outlive it.
class TableModel : public QAbstractTableModel
{
public:
    TableModel(const Table& table, QObject* parent);

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    /// Missing values come last in either order. A column of -1 brings back the table's own order.
    void sort(int column, Qt::SortOrder order) override;
    /// Keeps the rows that have the text in a cell, in any letter case.
    void search(const QString& text);

    const Table& table() const { return m_table; }
    /// The index in the table of the row that is shown at this position.
    size_t tableRow(int position) const { return m_order[static_cast<size_t>(position)]; }
    const Table::Cell& cell(const QModelIndex& index) const;
    const Link& link(const QModelIndex& index) const { return m_table.rows[tableRow(index.row())].link; }
    bool isNumeric(int column) const { return m_isNumeric[static_cast<size_t>(column)]; }

private:
    QVariant alignment(int column) const;

    const Table& m_table;
    std::vector<size_t> m_order;
    std::vector<bool> m_isNumeric;
    QString m_search;
    int m_sortColumn = -1;
    Qt::SortOrder m_sortOrder = Qt::AscendingOrder;
};

} // namespace hws
