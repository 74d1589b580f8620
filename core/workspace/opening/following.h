#pragma once

#include "core/workspace/workspace.h"

namespace hws {

/// The runs whose files have changed, for Workspace::replaceRuns(). A file that cannot be read just now, as while it is
/// being replaced, gives none. It takes LoadOptions::growing, and throws only Cancelled.
std::vector<LoadedRun> readWhatHasGrown(const Workspace& workspace, LoadProgress* progress = nullptr);

/// The newest stretch of the shared axis that a live view shows; nothing while all of it is no longer.
std::optional<Range> newestStretch(const Workspace& workspace, Range wholeTime);

} // namespace hws
