#include "app/window/follower.h"

#include "app/window/loader.h"
#include "core/opening/growing/growing_files.h"
#include "views/session/session.h"

#include <QApplication>

namespace hws {
namespace {

constexpr int shortestWaitMs = 200;

/// New runs would end a drag, a menu or a name that is being typed.
bool isUserBusy()
{
    const QWidget* focus = QApplication::focusWidget();
    const bool editsCell = focus && focus->inherits("QExpandingLineEdit");
    return QApplication::mouseButtons() != Qt::NoButton || QApplication::activePopupWidget() ||
           QApplication::activeModalWidget() || editsCell;
}

} // namespace

Follower::Follower(Session& session, Loader& loader)
    : m_session(session)
    , m_loader(loader)
{
    m_timer.setSingleShot(true);
    connect(&m_timer, &QTimer::timeout, this, &Follower::look);
    connect(&session, &Session::changed, this, &Follower::noteChange);
    connect(&loader, &Loader::stateChanged, this, [this] {
        // Where an update is slow, as for a file that must be read whole, it takes no more than a quarter of the time.
        if (!m_loader.job() && m_sinceLook.isValid()) {
            m_timer.start(std::max(shortestWaitMs, 3 * int(m_sinceLook.elapsed())));
            m_sinceLook.invalidate();
        }
    });
}

void Follower::toggle()
{
    m_session.edit(Change::Following, [](Workspace& workspace) { workspace.follows = !workspace.follows; });
    if (m_session.workspace().follows)
        m_session.resumeSliding();
    else if (std::ranges::all_of(m_session.workspace().sources(), canBeReadAgain))
        m_loader.enqueue(
            [this] { return startReloading(m_session.workspace(), m_session.workspace().loadOptions.ranksPerNode); });
}

void Follower::noteChange(Changes changes)
{
    if (!(changes & Change::Following))
        return;
    const Workspace& workspace = m_session.workspace();
    if (workspace.follows && !workspace.loadOptions.growing)
        m_session.edit({},
                       [](Workspace& edited) { edited.loadOptions.growing = std::make_shared<GrowingFiles>(true); });
    if (workspace.loadOptions.growing) {
        workspace.loadOptions.growing->setFollowsFiles(workspace.follows);
        m_timer.start(shortestWaitMs);
    }
}

void Follower::look()
{
    const Workspace& workspace = m_session.workspace();
    const std::shared_ptr<GrowingFiles> growing = workspace.loadOptions.growing;
    if (!growing || (!workspace.follows && !growing->hasOpenPipe()))
        return;
    if (m_loader.job()) {
        m_timer.start(shortestWaitMs);
        return;
    }
    m_sinceLook.start();
    const bool shows = workspace.follows && !isUserBusy();
    m_loader.enqueue([this, shows, growing] {
        return shows ? startFollowing(m_session.workspace()) : startLoad({}, [growing](LoadProgress& progress) {
            growing->drainPipes(&progress);
            return LoadOutcome();
        });
    });
}

} // namespace hws
