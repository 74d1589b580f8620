#pragma once

#include "views/session/session.h"

#include <QMenu>

class QTreeView;

namespace hws {

/// All that can be done to runs, mostly to those whose rows are highlighted.
class RunsMenu : public QMenu
{
    Q_OBJECT

public:
    /// `table` shows a RunsModel, and takes the menu's keys.
    RunsMenu(Session& session, QTreeView& table, QWidget* parent);

    void selectAllRuns(bool selected);

private:
    void addRoleActions();
    QAction* addRunAction(const QString& name, const QString& text, const std::function<void()>& triggered);
    void bindKey(QAction* action, const QKeySequence& key);

    /// Those whose rows are highlighted.
    std::vector<RunId> chosenRuns() const;
    void changeRuns(Changes changes, const std::vector<RunId>& runs, const std::function<void(OpenRun&)>& change);
    void changeAllRuns(Changes changes, const std::function<void(OpenRun&)>& change);
    void pickColor();
    void removeChosen();

    Session& m_session;
    QTreeView& m_table;
    /// Those that need a highlighted row.
    QList<QAction*> m_runActions;
};

} // namespace hws
