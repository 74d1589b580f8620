#pragma once

#include "views/session/session.h"

#include <QWidget>

class QTreeView;

namespace hws {

class RunsMenu;

/// The list of the open runs.
class RunsPanel : public QWidget
{
    Q_OBJECT

public:
    explicit RunsPanel(Session& session, QWidget* parent = nullptr);

    QSize sizeHint() const override;

private:
    QWidget* newButtonRow();
    void fitColumns();

    Session& m_session;
    QTreeView* m_table;
    QWidget* m_buttons;
    RunsMenu* m_menu = nullptr;
};

} // namespace hws
