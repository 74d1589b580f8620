#pragma once

#include "core/model/sampler.h"

namespace hws {

// Each takes a value for each time of the sampler, and leaves a gap where there was one.

/// Of the samples within half of `seconds` on either side.
Values movingMean(const Sampler& sampler, const Values& values, double seconds);

/// For each second, since the sample before.
Values rateOfChange(const Sampler& sampler, const Values& values);

/// It bridges gaps and pauses, as the energy does.
Values runningIntegral(const Sampler& sampler, const Values& values, bool areMeansSinceLast);

} // namespace hws
