#pragma once

#include "core/workspace/charts/plot.h"

namespace hws {

enum class Middle {
    Mean,
    Median,
    /// Of throttle masks: how many of them show a slowdown. It has no band.
    SlowedCount,
};

/// One curve for many, on an even grid as fine as theirs, or as their number allows. Its sampler's second and third
/// series are the lowest and the highest sample of any around each point, so a spike always shows.
Curve envelopeOf(const std::vector<Curve>& curves, Middle middle);

} // namespace hws
