#pragma once

#include "widgets/filter/filter_model.h"

#include <QWidget>

class QLineEdit;
class QTreeView;

namespace hws {

/// A FilterModel with its search field, and with All and None, which apply to what the search finds.
class FilterTree : public QWidget
{
    Q_OBJECT

public:
    FilterTree(const QString& searchName, QWidget* parent);

    FilterModel& model() { return *m_model; }

private:
    void checkMatches(bool checked);
    void checkOnly(const QModelIndex& index);
    void showMenu(const QPoint& position);
    void arrangeBranches();

    FilterModel* m_model;
    QLineEdit* m_search;
    QTreeView* m_tree;
};

} // namespace hws
