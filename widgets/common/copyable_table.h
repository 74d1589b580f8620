#pragma once

#include <QTableView>

namespace hws {

/// A read-only table whose rows copy as tab-separated text, under their headings.
class CopyableTable : public QTableView
{
    Q_OBJECT

public:
    /// What is copied of a cell in place of its rounded text, where the model gives it.
    static constexpr int exactValueRole = Qt::UserRole;

    explicit CopyableTable(QWidget* parent = nullptr);

    void copyAll() const;
    void copySelection() const { copy(true); }

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    void copy(bool selectedOnly) const;
};

} // namespace hws
