#pragma once

#include "widgets/sheet/table_model.h"

#include <QTableView>

namespace hws {

/// A sheet's table, which sorts and copies. A click on a row's first cell follows its link, as do Enter and a double
/// click. The table must outlive the view.
class TableView : public QTableView
{
    Q_OBJECT

public:
    TableView(const Table& table, QWidget* parent);

    void copyAll() const;
    void search(const QString& text) { m_model->search(text); }

    /// In less, it scrolls sideways.
    int unscrolledWidth() const;
    int heightForWidth(int width) const override;
    QSize sizeHint() const override { return {}; }
    QSize minimumSizeHint() const override { return {}; }

signals:
    void followed(const hws::Link& link);

protected:
    void resizeEvent(QResizeEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    /// What a column keeps of its width when room is short.
    int leastWidth(int wanted) const;
    void fitColumns();
    void copy(bool selectedOnly) const;
    void follow(const QModelIndex& index);

    TableModel* m_model;
    std::vector<int> m_wantedWidths;
};

} // namespace hws
