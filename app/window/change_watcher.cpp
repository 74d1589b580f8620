#include "app/window/change_watcher.h"

#include "views/session/session.h"
#include "widgets/common/failure.h"

#include <QFileInfo>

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
}

void ChangeWatcher::look()
{
    if (m_look || m_session.workspace().runs.empty())
        return;
    m_isOutdated = false;
    const auto names = std::make_shared<QStringList>();
    m_look.emplace([names, sources = m_session.workspace().sources()] {
        // A failed check is harmless, because the next one repeats it.
        failureOf([&] {
            for (const Source& source : sources) {
                if (source.changedOnDisk())
                    *names << printable(QFileInfo(source.path).fileName());
            }
        });
    });
    m_look->whenDone(this, [this, names] {
        m_look.reset();
        if (m_isOutdated || names->isEmpty())
            m_timer.start();
        else
            emit filesChanged(*names);
    });
}

} // namespace hws
