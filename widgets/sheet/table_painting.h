#pragma once

#include "widgets/sheet/table_model.h"

#include <QHeaderView>
#include <QStyledItemDelegate>

namespace hws {

/// Paints a cell with its bar and its mark. The first cell of a row that leads somewhere looks like a link.
class CellDelegate : public QStyledItemDelegate
{
public:
    CellDelegate(const TableModel& model, QObject* parent);

    /// What the column needs for its heading and its cells.
    int columnWidth(int column, const QFont& font) const;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    /// Shows a text that is cut off.
    bool helpEvent(QHelpEvent* event, QAbstractItemView* view, const QStyleOptionViewItem& option,
                   const QModelIndex& index) override;

private:
    const TableModel& m_model;
};

/// Flat headings that line up with their cells. A style would put its sort arrow over a heading that is set right.
class TableHeader : public QHeaderView
{
public:
    TableHeader(const TableModel& model, QWidget* parent);

    QSize sizeHint() const override { return {0, fontMetrics().height() + 10}; }

protected:
    void paintSection(QPainter* painter, const QRect& rect, int section) const override;

private:
    const TableModel& m_model;
};

} // namespace hws
