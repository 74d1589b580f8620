#pragma once

#include "core/model/column.h"

namespace hws {

/// Fewer values cannot show a step.
constexpr size_t fewestForStep = 6;

struct LevelStep {
    /// The first value on the new level.
    size_t first = 0;
    /// The medians up to the neighbouring steps.
    double before = 0;
    double after = 0;

    double percent() const { return 100 * (after - before) / before; }
};

/// The lasting changes of level among values above 0, in order. Pure noise has one with at most this `chance`.
std::vector<LevelStep> levelSteps(const Values& values, double chance);

} // namespace hws
