#pragma once

#include "core/model/sampler.h"
#include "core/model/warning.h"

namespace hws {

/// Makes gaps of the failed reads of the sampler's power and energy counter, and notes where the counter leaps.
/// docs/measurement.md has the rules.
void dropFailedReads(Sampler& sampler, std::vector<Warning>& warnings);

} // namespace hws
