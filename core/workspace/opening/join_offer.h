#pragma once

#include "core/workspace/workspace.h"

namespace hws {

/// The first open run that was recorded at the same time as the latest, and all later ones that were too; they may be
/// the parts of one run. Empty where there is none.
std::vector<const OpenRun*> simultaneousRuns(const Workspace& workspace);

/// The files of those runs, marked as the parts of one, or as its ranks where they are of different nodes.
std::vector<Source> asPartsOfOneRun(const std::vector<const OpenRun*>& runs);

} // namespace hws
