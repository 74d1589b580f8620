#pragma once

#include "views/session/session.h"

#include <QWidget>

class QMenu;
class QTreeView;

namespace hws {

/// The open runs, and all that can be done to them.
class RunsPanel : public QWidget
{
    Q_OBJECT

public:
    explicit RunsPanel(Session& session, QWidget* parent = nullptr);

    QSize sizeHint() const override;

private:
    QLayout* newButtonRow();
    void fillMenu();
    void addRoleActions();
    QAction* addRunAction(const QString& name, const QString& text, const std::function<void()>& triggered);
    void fitColumns();

    /// Those whose rows are highlighted.
    std::vector<RunId> chosenRuns() const;
    void changeRuns(Changes changes, const std::vector<RunId>& runs, const std::function<void(OpenRun&)>& change);
    void changeAllRuns(Changes changes, const std::function<void(OpenRun&)>& change);
    void pickColor();
    void removeChosen();

    Session& m_session;
    QTreeView* m_table;
    QMenu* m_menu;
    /// Those that need a highlighted row.
    QList<QAction*> m_runActions;
};

/// Closes every run, and keeps only the views.
void closeAllRuns(Session& session);

} // namespace hws
