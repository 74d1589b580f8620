#pragma once

#include "app/cli/options.h"
#include "widgets/common/background_work.h"

#include <functional>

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
    /// Filled once the work is done.
    std::shared_ptr<LoadOutcome> outcome;
    std::unique_ptr<BackgroundWork> work;
};

LoadJob startLoad(const QString& title, const LoadWork& work);

/// Replaces whatever is open with what a command line names.
LoadJob startOpening(const cli::Options& options);

/// Each adds to what is open.
LoadJob startAdding(const QStringList& paths, const LoadOptions& options);
LoadJob startAddingExample();

/// Reads every run again, keeping all choices about them.
LoadJob startReloading(const Workspace& workspace, int ranksPerNode);

} // namespace hws
