#pragma once

#include "core/workspace/workspace.h"

namespace hws {

/// The folder in which the run lies. For a run that is a folder itself, that is the one above.
QString folderAround(const Run& run);

/// Finds the repeats of three or more settings among runs that have no roles yet, and sets OpenRun::setting. They go by
/// their folders, or else by their names, or else by the one thing in which their recorded set-up differs.
void groupRepeats(Workspace& workspace);

/// The runs of one folder that one tool recorded all at the same time, as the nodes of a job are; or none.
std::vector<const OpenRun*> likelyNodesOfOneJob(const Workspace& workspace);

} // namespace hws
