#include "app/window/file_opener.h"

#include "app/window/preferences.h"
#include "core/workspace/saving/workspace_file.h"
#include "views/session/session.h"
#include "widgets/common/failure.h"
#include "widgets/common/file_dialogs.h"

#include <QCoreApplication>
#include <QFileInfo>
#include <QFileOpenEvent>
#include <QInputDialog>
#include <QMimeData>

namespace hws {

FileOpener::FileOpener(Session& session, Loader& loader, QWidget& window)
    : m_session(session)
    , m_loader(loader)
    , m_window(window)
{
    QCoreApplication::instance()->installEventFilter(this);
}

void FileOpener::open(const QStringList& paths)
{
    emit started();
    QStringList recordings;
    for (const QString& path : paths) {
        if (isWorkspaceFile(path))
            m_loader.enqueue([path] { return startOpening({.inputs = {path}}); });
        else
            recordings << path;
    }
    // Two folders by themselves may be the repeats of two experiments.
    const bool areTwoFolders = recordings.size() == 2 && std::ranges::all_of(recordings, [](const QString& path) {
                                   return QFileInfo(path).isDir();
                               });
    if (areTwoFolders && m_session.workspace().runs.empty() && m_session.workspace().views == defaultViews())
        m_loader.enqueue([recordings] {
            return startOpening({.inputs = recordings, .load = LoadOptions{.answers = preferences::logAnswers()}});
        });
    else if (!recordings.isEmpty())
        add(recordings, false);
}

void FileOpener::openExample()
{
    emit started();
    m_loader.enqueue(startAddingExample);
}

void FileOpener::reload()
{
    emit started();
    m_loader.enqueue(
        [this] { return startReloading(m_session.workspace(), m_session.workspace().loadOptions.ranksPerNode); });
}

void FileOpener::setRanksPerNode(int ranks)
{
    m_loader.enqueue([this, ranks] { return startReloading(m_session.workspace(), ranks); });
}

void FileOpener::loadViews(const QString& path)
{
    emit started();
    ViewConfig config;
    if (const std::optional<QString> failure = failureOf([&] { config = readViewConfig(path); })) {
        emit m_session.failed(*failure);
        return;
    }
    m_session.protectInput(path);
    m_session.edit(Change::Views | Change::Tab, [&config](Workspace& workspace) {
        workspace.views = config.views;
        workspace.currentTab = (config.views.empty() ? viewTabs({}) : config.views).front().name;
    });
    emit m_session.warned(config.warnings);
    emit m_session.warned(unmatchedMetrics(config, m_session.catalog()));
}

void FileOpener::askForRecordings()
{
    const QString filter = u"Recordings and workspaces (*.yaml *.yml *.json *.txt *.log *.csv *.tsv *.out *.darshan "
                           u"*.gz *.zst *.xz *.bz2 *.%1);;"
                           u"All files (*)"_s.arg(workspaceSuffix);
    askForFiles(&m_window, u"Open"_s, filter, [this](const QStringList& paths) { open(paths); });
}

void FileOpener::askForFolder()
{
    hws::askForFolder(&m_window, u"Open Folder"_s, [this](const QString& path) { open({path}); });
}

void FileOpener::askForFolderOfJob()
{
    hws::askForFolder(&m_window, u"Open Folder as One Job"_s, [this](const QString& path) {
        emit started();
        add({path}, true);
    });
}

void FileOpener::askForViews()
{
    askForFile(&m_window, u"Load Views"_s, u"YAML files (*.yaml *.yml);;All files (*)"_s,
               [this](const QString& path) { loadViews(path); });
}

void FileOpener::askForRanksPerNode()
{
    constexpr int mostRanksPerNode = 65536;
    auto* dialog = new QInputDialog(&m_window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(u"Ranks per Node"_s);
    dialog->setLabelText(u"hws records no host names. With this number, ranks are grouped into nodes,\n"
                         u"and a device that several of them recorded counts once.\n\n"
                         u"&Ranks per node (0 if unknown):"_s);
    dialog->setIntRange(0, mostRanksPerNode);
    dialog->setIntValue(m_session.workspace().loadOptions.ranksPerNode);
    connect(dialog, &QInputDialog::intValueSelected, this, &FileOpener::setRanksPerNode);
    dialog->open();
}

bool FileOpener::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (event->type() != QEvent::FileOpen)
        return false;
    open({static_cast<QFileOpenEvent*>(event)->file()});
    return true;
}

void FileOpener::add(const QStringList& paths, bool merge)
{
    m_loader.enqueue([this, paths, merge] {
        LoadOptions options = m_session.workspace().loadOptions;
        options.merge = merge;
        options.join = false;
        // Columns and events that were named for earlier files say nothing about these.
        options.log = {.timeZone = options.log.timeZone};
        options.answers = preferences::logAnswers();
        return startAdding(paths, options);
    });
}

QStringList droppedPaths(const QMimeData& data)
{
    QStringList paths;
    for (const QUrl& url : data.urls()) {
        if (url.isLocalFile())
            paths << url.toLocalFile();
    }
    return paths;
}

} // namespace hws
