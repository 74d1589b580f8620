#pragma once

#include "app/cli/options.h"

#include <QFuture>

#include <functional>

class QThreadPool;

namespace hws {

class Session;

/// What a load hands to the window.
struct LoadOutcome {
    /// Empty where the load was stopped, or gave nothing.
    std::function<void(Session&)> apply;
    QStringList errors;
    std::vector<Warning> warnings;
    /// For the list of recent files.
    QStringList opened;
};

/// Runs on another thread, and may throw.
using LoadWork = std::function<LoadOutcome(LoadProgress&)>;

/// A load that is under way. It needs no window, so it can start before there is one.
struct LoadJob {
    QString title;
    std::shared_ptr<LoadProgress> progress;
    QFuture<LoadOutcome> outcome;
};

/// For work that reads the user's files. A read may hang for good, on a pipe or a lost file server, so no other waits
/// for its thread.
QThreadPool& readingThreads();

LoadJob startLoad(const QString& title, const LoadWork& work);

/// Replaces whatever is open with what a command line names.
LoadJob startOpening(const cli::Options& options);

/// Each adds to what is open.
LoadJob startAdding(const QStringList& paths, const LoadOptions& options);
LoadJob startAddingExample();

/// Reads every run again, keeping all choices about them.
LoadJob startReloading(const Workspace& workspace, int ranksPerNode);

} // namespace hws
