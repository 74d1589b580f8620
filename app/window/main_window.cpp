#include "app/window/main_window.h"

#include "app/window/application.h"
#include "app/window/load_bar.h"
#include "app/window/preferences.h"
#include "app/window/tab_area.h"
#include "core/workspace/presentation.h"
#include "views/start_page.h"
#include "widgets/common/banner.h"
#include "widgets/common/failure.h"
#include "widgets/common/file_dialogs.h"
#include "widgets/common/plain_text.h"

#include <QAction>
#include <QBoxLayout>
#include <QDropEvent>
#include <QLabel>
#include <QScreen>
#include <QStackedWidget>
#include <QStatusBar>
#include <QTabBar>
#include <QToolButton>

namespace hws {
namespace {

QString titleOf(const Workspace& workspace)
{
    return workspace.runs.empty() ? u"hws-viewer"_s : titleOfRuns(workspace) + u" — hws-viewer"_s;
}

int likelyRanksPerNode(const Workspace& workspace)
{
    int ranks = 0;
    for (const OpenRun& run : workspace.runs)
        ranks = std::max(ranks, run.summary->likelyRanksPerNode);
    return ranks;
}

QString countsOf(const Session& session)
{
    if (session.workspace().runs.empty())
        return {};
    const std::vector<Catalog::Chart>& charts = session.catalog().charts;
    const auto shown = std::ranges::count_if(
        charts, [&session](const Catalog::Chart& chart) { return session.visibility().shows(chart); });
    const QString open = runsAndDevicesText(session.workspace());
    return shown == std::ssize(charts) ? open
                                       : u"%1 · %2 of %3"_s.arg(open, fixedNumber(static_cast<double>(shown), 0),
                                                                countText(std::ssize(charts), u"chart"_s));
}

} // namespace

MainWindow::MainWindow(const ReportOptions& report)
    : m_loader(m_session)
    , m_opener(m_session, m_loader, *this)
    , m_questions(m_session, m_loader, *this)
    , m_editor(m_session)
    , m_watcher(m_session)
    , m_follower(m_session, m_loader)
    , m_failureBanner(new Banner(Banner::Tone::Failure, this))
    , m_reloadBanner(new Banner(Banner::Tone::Notice, this))
    , m_sharedNodesBanner(new Banner(Banner::Tone::Notice, this))
    , m_centre(new QStackedWidget(this))
    , m_startPage(new StartPage(new LoadBar(m_loader), this))
    , m_tabs(new TabArea(m_session, m_editor, this))
    , m_statusProgress(new LoadBar(m_loader, this))
    , m_counts(plainLabel({}, this))
    , m_docks(*this, m_session, *m_tabs)
    , m_commands({*this, m_session, m_loader, m_follower, m_opener, m_questions, m_editor, *m_tabs, m_docks, report})
{
    setAcceptDrops(true);
    m_session.exporter().setWindow(this);
    arrangeCentre();
    arrangeStatusBar();
    connectLoading();
    connectFailures();
    restoreLayout();
    connect(&m_session, &Session::changed, this, [this](Changes changes) {
        if (changes & Change::Runs) {
            m_reloadBanner->hide();
            offerRanksPerNode();
        }
        if (changes & (Change::Runs | Change::Labels | Change::Selection | Change::Filters))
            showState();
    });
    showState();
}

MainWindow::~MainWindow()
{
    // The children refer to the members, and QWidget would delete them only after those.
    hide();
    m_session.blockSignals(true);
    QList<QWidget*> own = findChildren<QWidget*>(Qt::FindDirectChildrenOnly);
    // The tab bars of docks are the layout's, and Qt 6.11 goes on using one that was deleted.
    own.removeIf([](QWidget* child) { return qobject_cast<QTabBar*>(child) != nullptr; });
    qDeleteAll(own);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    if (!droppedPaths(*event->mimeData()).isEmpty()) {
        // Accepting a move would let the file manager delete the recording.
        event->setDropAction(Qt::CopyAction);
        event->accept();
    }
}

void MainWindow::dropEvent(QDropEvent* event)
{
    event->setDropAction(Qt::CopyAction);
    event->accept();
    m_opener.open(droppedPaths(*event->mimeData()));
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    m_loader.stop();
    // A failure of the write would otherwise go unseen.
    if (m_session.exporter().isWriting() && !std::exchange(m_closesAfterWriting, true)) {
        emit m_session.announced(u"The window closes once the file is written"_s);
        event->ignore();
        return;
    }
    preferences::setWindowLayout({saveGeometry(), saveState(), m_docks.closedNames(), m_docks.areSizedByUser()});
    QMainWindow::closeEvent(event);
}

void MainWindow::arrangeCentre()
{
    m_failureBanner->setObjectName(u"failure"_s);
    m_reloadBanner->setObjectName(u"changedFiles"_s);
    m_reloadBanner->addButton(u"Reload"_s, m_commands.action(u"reload"_s));
    m_reloadBanner->addButton(u"Follow"_s, m_commands.action(u"follow"_s));
    auto* countOnce = new QAction(this);
    connect(countOnce, &QAction::triggered, this,
            [this] { m_opener.setRanksPerNode(likelyRanksPerNode(m_session.workspace())); });
    m_sharedNodesBanner->setObjectName(u"sharedNodes"_s);
    m_sharedNodesBanner->addButton(u"Count Each Device Once"_s, countOnce);
    m_centre->addWidget(m_startPage);
    m_centre->addWidget(m_tabs);

    setCentralWidget(new QWidget(this));
    auto* layout = new QVBoxLayout(centralWidget());
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_failureBanner);
    layout->addWidget(m_reloadBanner);
    layout->addWidget(m_sharedNodesBanner);
    layout->addWidget(m_questions.joinOffer());
    layout->addWidget(m_centre, 1);
}

void MainWindow::arrangeStatusBar()
{
    constexpr int messageMs = 8000;
    QAction* warningsAction = m_docks.warningsAction();
    auto* warnings = new QToolButton(this);
    warnings->setDefaultAction(warningsAction);
    warnings->setAutoRaise(true);
    warnings->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    statusBar()->addPermanentWidget(m_statusProgress);
    statusBar()->addPermanentWidget(warnings);
    statusBar()->addPermanentWidget(m_counts);
    warnings->hide();
    connect(warningsAction, &QAction::enabledChanged, warnings, &QWidget::setVisible);
    connect(&m_session, &Session::announced, this,
            [this](const QString& text) { statusBar()->showMessage(text, messageMs); });
}

void MainWindow::connectLoading()
{
    const auto showRecentFiles = [this] { m_startPage->setRecentFiles(preferences::recentFiles()); };
    connect(m_startPage, &StartPage::openRequested, &m_opener, &FileOpener::askForRecordings);
    connect(m_startPage, &StartPage::folderRequested, &m_opener, &FileOpener::askForFolder);
    connect(m_startPage, &StartPage::exampleRequested, &m_opener, &FileOpener::openExample);
    connect(m_startPage, &StartPage::recentRequested, this, [this](const QString& path) { m_opener.open({path}); });
    connect(&m_loader, &Loader::stateChanged, this, &MainWindow::showState);
    connect(&m_commands, &Commands::recentFilesCleared, this, showRecentFiles);
    connect(&m_loader, &Loader::opened, this, [showRecentFiles](const QStringList& paths) {
        if (paths.isEmpty())
            return;
        preferences::addRecentFiles(paths);
        rememberFolderOf(paths.first());
        showRecentFiles();
    });
    connect(&m_watcher, &ChangeWatcher::filesChanged, this, [this](const QStringList& names) {
        if (!m_session.workspace().follows)
            m_reloadBanner->showMessage(
                u"%1 changed on disk. Reloading keeps the zoom and the filters."_s.arg(listText(names, 3)));
    });
    showRecentFiles();
}

void MainWindow::connectFailures()
{
    connect(&m_session, &Session::failed, this, &MainWindow::showFailure);
    connect(
        qobject_cast<Application*>(qApp), &Application::ranOutOfMemory, this, [this] { showFailure(memoryFailure()); },
        Qt::QueuedConnection);
    connect(&m_opener, &FileOpener::started, m_failureBanner, &QWidget::hide);
    connect(&m_session.exporter(), &Exporter::failed, this, [this] { m_closesAfterWriting = false; });
    connect(&m_session.exporter(), &Exporter::saved, this, [this] {
        m_failureBanner->hide();
        if (m_closesAfterWriting && !m_session.exporter().isWriting())
            close();
    });
}

void MainWindow::restoreLayout()
{
    const preferences::WindowLayout layout = preferences::windowLayout();
    if (!restoreGeometry(layout.geometry))
        resize(QSize(1366, 860).boundedTo(screen()->availableSize() - QSize(0, 40)));
    m_docks.restore(layout);
}

void MainWindow::showState()
{
    const bool hasRuns = !m_session.workspace().runs.empty();
    const bool isLoading = m_loader.showsProgress();
    m_startPage->setLoading(isLoading);
    m_statusProgress->setVisible(isLoading && hasRuns);
    if (QWidget* page = hasRuns ? static_cast<QWidget*>(m_tabs) : m_startPage; m_centre->currentWidget() != page) {
        m_centre->setCurrentWidget(page);
        page->setFocus();
    }
    setWindowTitle(plainWindowTitle(titleOf(m_session.workspace())));
    m_counts->setText(countsOf(m_session));
}

void MainWindow::offerRanksPerNode()
{
    if (const int ranks = likelyRanksPerNode(m_session.workspace()); ranks > 0)
        m_sharedNodesBanner->showMessage(
            u"%1 ranks at a time have recorded the same devices, so the energy is too high."_s.arg(ranks));
    else
        m_sharedNodesBanner->hide();
}

void MainWindow::showFailure(const QString& message)
{
    constexpr qsizetype mostShown = 4;
    if (m_failureBanner->isHidden())
        m_failures.clear();
    // Showing it again would repaint the window, and where painting is what failed, that would never end.
    if (m_failures.contains(message))
        return;
    m_failures << message;
    m_failureBanner->showMessage(
        m_failures.mid(0, mostShown).join(u'\n') +
        (m_failures.size() > mostShown ? u"\nand %1 more"_s.arg(m_failures.size() - mostShown) : QString()));
}

} // namespace hws
