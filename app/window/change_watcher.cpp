#include "app/window/change_watcher.h"

#include "app/window/load_jobs.h"
#include "views/session/session.h"

#include <QFileInfo>
#include <QtConcurrentRun>

namespace hws {

ChangeWatcher::ChangeWatcher(const Session& session)
    : m_session(session)
{
    m_timer.setSingleShot(true);
    connect(&m_timer, &QTimer::timeout, this, &ChangeWatcher::look);
    connect(&session, &Session::changed, this, [this](Changes changes) {
        if (!(changes & Change::Runs))
            return;
        // Thousands of files are looked at less often, to spare the file server.
        m_timer.start(1500 + (20 * static_cast<int>(m_session.workspace().sources().size())));
        m_isOutdated = true;
    });
    connect(&m_look, &QFutureWatcherBase::finished, this, [this] {
        if (m_isOutdated || m_look.result().isEmpty())
            m_timer.start();
        else
            emit filesChanged(m_look.result());
    });
}

void ChangeWatcher::look()
{
    if (m_look.isRunning() || m_session.workspace().runs.empty())
        return;
    m_isOutdated = false;
    m_look.setFuture(QtConcurrent::run(&readingThreads(), [sources = m_session.workspace().sources()] {
        QStringList names;
        for (const Source& source : sources) {
            if (source.changedOnDisk())
                names << printable(QFileInfo(source.path).fileName());
        }
        return names;
    }));
}

} // namespace hws
