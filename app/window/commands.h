#pragma once

#include "core/export/report/report.h"

#include <QKeySequence>
#include <QObject>

#include <functional>

class QAction;
class QMainWindow;
class QMenu;

namespace hws {

class Docks;
class Exporter;
class FileOpener;
class Follower;
class Loader;
class LogQuestions;
class PlotEditor;
class Session;
class TabArea;
struct Picture;

/// The menus and the toolbar.
class Commands : public QObject
{
    Q_OBJECT

public:
    /// What the commands act on.
    struct Parts {
        QMainWindow& window;
        Session& session;
        Loader& loader;
        Follower& follower;
        FileOpener& opener;
        LogQuestions& questions;
        PlotEditor& editor;
        TabArea& tabs;
        Docks& docks;
        ReportOptions report;
    };

    explicit Commands(Parts parts);

    QAction* action(const QString& name) const;

signals:
    void recentFilesCleared();

private:
    using Condition = std::function<bool()>;

    struct Command {
        /// Its object name, and the name of its icon in the toolbar.
        QString name;
        QString text;
        QList<QKeySequence> shortcuts;
        std::function<void()> run;
        /// Empty for always.
        Condition isEnabled;
    };

    QAction* add(QMenu& menu, const Command& command);
    QAction* addSwitch(QMenu& menu, const Command& command, const Condition& isOn);
    void updateActions();

    void addFileMenu(QMenu& menu);
    void addExportCommands(QMenu& menu);
    void fillRecentMenu(QMenu& menu);
    void addEditMenu(QMenu& menu);
    void askForFormulas();
    void addViewMenu(QMenu& menu);
    void addThemeMenu(QMenu& menu);
    void addZoomMenu(QMenu& menu);
    void addHelpMenu(QMenu& menu);
    void addToolBar();

    /// Of the current chart, or the shared zoom on a page without one.
    void zoomTime(double factor, double shift);
    void withPicture(void (Exporter::*use)(const Picture&)) const;

    Parts m_parts;
    Condition m_hasRuns;
    Condition m_hasCharts;
    Condition m_hasTime;
    std::vector<std::function<void()>> m_updates;
};

} // namespace hws
