#pragma once

#include "core/analysis/comparison.h"
#include "core/workspace/workspace.h"

namespace hws {

/// The selected runs as a comparison sees them.
struct Sides {
    /// The baseline with its repeats comes first. The repeats of the candidate are one side, and any other run its own.
    std::vector<ComparedSide> sides;
    /// The first run of each side.
    std::vector<const OpenRun*> leaders;
};

Sides sidesOf(const Workspace& workspace);

} // namespace hws
