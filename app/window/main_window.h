#pragma once

#include "app/window/change_watcher.h"
#include "app/window/commands.h"
#include "app/window/docks.h"
#include "app/window/file_opener.h"
#include "views/custom/plot_editor.h"

#include "app/window/follower.h"
#include "app/window/log_questions.h"
#include <QMainWindow>

class QLabel;
class QStackedWidget;

namespace hws {

class Banner;
class LoadBar;
class StartPage;

/// Wires the session, the loader, the pages, the docks and the commands together.
class MainWindow : public QMainWindow
{
    Q_OBJECT

public:
    explicit MainWindow(const ReportOptions& report = {});
    ~MainWindow() override;

    Session& session() { return m_session; }
    Loader& loader() { return m_loader; }
    FileOpener& opener() { return m_opener; }

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void closeEvent(QCloseEvent* event) override;

private:
    void arrangeCentre();
    void arrangeStatusBar();
    void connectLoading();
    void connectFailures();
    void restoreLayout();
    void showState();
    void offerRanksPerNode();
    void showFailure(const QString& message);

    Session m_session;
    Loader m_loader;
    FileOpener m_opener;
    LogQuestions m_questions;
    PlotEditor m_editor;
    ChangeWatcher m_watcher;
    Follower m_follower;

    Banner* m_failureBanner;
    Banner* m_reloadBanner;
    Banner* m_sharedNodesBanner;
    QStackedWidget* m_centre;
    StartPage* m_startPage;
    TabArea* m_tabs;
    LoadBar* m_statusProgress;
    QLabel* m_counts;
    QStringList m_failures;
    bool m_closesAfterWriting = false;

    Docks m_docks;
    Commands m_commands;
};

} // namespace hws
