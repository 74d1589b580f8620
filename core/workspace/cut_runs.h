#pragma once

#include "core/workspace/alignment.h"
#include "core/workspace/range_choice.h"

namespace hws {

enum class CutEnds {
    /// Only recorded samples stay.
    AtSamples,
    /// A sample is interpolated at each end, so that the figures of adjoining ranges add up.
    Exact,
};

/// On the shared axis. Throws a UsageError unless the run has a phase or a span of that name in one piece.
Range timeOfName(const OpenRun& run, const TimeAxis& axis, const QString& name);

/// Keeps that part of each run. Throws an Error for one that has nothing there.
void cutRuns(Workspace& workspace, const RangeChoice& range, CutEnds ends);

} // namespace hws
