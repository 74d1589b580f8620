#pragma once

#include "core/analysis/comparison/gate.h"
#include "core/workspace/alignment.h"

namespace hws {

/// With more, a column or a bar for each is unreadable, and the table of runs has to do.
constexpr size_t mostSidesAbreast = 16;

/// The selected runs as a comparison sees them.
struct Sides {
    /// The baseline with its repeats comes first. The repeats of the candidate are one side, and so are those of each
    /// setting. Any other run is its own.
    std::vector<ComparedSide> sides;
    /// The first run of each side.
    std::vector<const OpenRun*> leaders;
    /// All runs of each side.
    std::vector<std::vector<const OpenRun*>> groups;
};

/// With the factors that the workspace's settings give each run.
ComparedSide sideOf(const std::vector<const OpenRun*>& runs, const Workspace& workspace, const TimeAxis& axis);

Sides sidesOf(const Workspace& workspace);

/// checkLimits(), which also throws Error while a recording of the workspace is missing.
std::vector<LimitCheck> checkLimits(const Workspace& workspace, const Comparison& comparison,
                                    const std::vector<ComparisonLimit>& limits);

} // namespace hws
