#pragma once

#include "app/window/loader.h"

class QMimeData;
class QWidget;

namespace hws {

/// Every way of opening files from within the window.
class FileOpener : public QObject
{
    Q_OBJECT

public:
    /// `window` is the parent of the dialogs.
    FileOpener(Session& session, Loader& loader, QWidget& window);

    /// Recordings are added to those that are open, and a workspace file replaces them.
    void open(const QStringList& paths);
    void openExample();
    void reload();
    void setRanksPerNode(int ranks);
    void loadViews(const QString& path);

    void askForRecordings();
    void askForFolder();
    /// Its files are the ranks or the nodes of one job.
    void askForFolderOfJob();
    void askForViews();
    void askForRanksPerNode();

signals:
    /// The user has asked for something new, so older failures no longer matter.
    void started();

protected:
    /// macOS hands files to the application as events.
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void add(const QStringList& paths, bool merge);

    Session& m_session;
    Loader& m_loader;
    QWidget& m_window;
};

/// The local files of a drag.
QStringList droppedPaths(const QMimeData& data);

} // namespace hws
