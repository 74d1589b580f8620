#pragma once

#include "views/session/change.h"

#include <QElapsedTimer>
#include <QTimer>

namespace hws {

class Loader;
class Session;

/// While the workspace follows its files, it has the loader read what they have gained.
class Follower : public QObject
{
    Q_OBJECT

public:
    Follower(Session& session, Loader& loader);

    void toggle();

private:
    void noteChange(Changes changes);
    void look();

    Session& m_session;
    Loader& m_loader;
    QTimer m_timer;
    QElapsedTimer m_sinceLook;
};

} // namespace hws
