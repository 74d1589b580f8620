#pragma once

#include "core/opening/open_questions.h"
#include "core/workspace/opening/open_inputs.h"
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
    /// How the folders were understood.
    QStringList notes;
    OpenQuestions questions;
};

/// Runs on another thread, and may throw.
using LoadWork = std::function<LoadOutcome(LoadProgress&)>;

/// A load that is under way. It needs no window, so it can start before there is one.
struct LoadJob {
    /// Empty for work that the user need not see.
    QString title;
    std::shared_ptr<LoadProgress> progress;
    /// Filled once the work is done.
    std::shared_ptr<LoadOutcome> outcome;
    std::unique_ptr<BackgroundWork> work;
};

LoadJob startLoad(const QString& title, const LoadWork& work);

/// Replaces whatever is open with what is asked for.
LoadJob startOpening(const OpenRequest& request);

/// Each adds to what is open.
LoadJob startAdding(const QStringList& paths, const LoadOptions& options);
LoadJob startAddingExample();

/// Reads every run again, keeping all choices about them.
LoadJob startReloading(const Workspace& workspace, int ranksPerNode);

/// Reads files whose options have changed. Their runs keep all choices about them, and new ones are added.
/// `sources` is called on the loading thread.
LoadJob startRereading(const std::function<std::vector<Source>()>& sources, const LoadOptions& options);

/// Brings what the files have gained.
LoadJob startFollowing(const Workspace& workspace);

/// The runs get the series of these formulas in the place of those they have.
LoadJob startDeriving(const Workspace& workspace, const QStringList& formulas);

/// The first of the runs takes in the others.
LoadJob startJoining(const std::vector<const OpenRun*>& parts, const LoadOptions& options);

/// Brings nothing but a question for each of the sources that is a log of rows.
LoadJob startPreviewing(const std::vector<Source>& sources);

} // namespace hws
