#pragma once

#include "core/sheets/sheet.h"

#include <QWidget>

namespace hws {

/// The bars of a table's stacked column, side by side. A click follows that row's link. The table must outlive it.
class StackedBar : public QWidget
{
    Q_OBJECT

public:
    StackedBar(const Table& table, QWidget* parent);

    QSize sizeHint() const override { return {0, 2 * fontMetrics().height()}; }

signals:
    void followed(const hws::Link& link);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    const Table::Cell& shareOf(const Table::Row& row) const { return row.cells[m_table.stackedColumn.value_or(0)]; }
    QString captionOf(const Table::Row& row) const { return row.cells.front().text + u' ' + shareOf(row).text; }
    const Table::Row* rowAt(double x) const;

    const Table& m_table;
};

} // namespace hws
