#pragma once

#include "core/workspace/workspace.h"

namespace hws {

enum class CutEnds {
    /// Only recorded samples stay.
    AtSamples,
    /// A sample is interpolated at each end, so that the figures of adjoining ranges add up.
    Exact,
};

/// Keeps of each run what lies in this stretch of the shared axis. Throws an Error for one that has nothing there.
void cutRuns(Workspace& workspace, Range time, CutEnds ends);

} // namespace hws
