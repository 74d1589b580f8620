#pragma once

#include "core/model/run.h"
#include "core/opening/load_options.h"

namespace hws {

/// Keeps only the metrics, devices and ranks that the options list. Throws Error for a choice that no run has.
void narrowRuns(std::vector<Run>& runs, const LoadOptions& options);

/// Frees the samples that narrowRuns() is sure to drop, so that a part of a job opens where the whole would not fit. It
/// leaves what tells reruns apart, and the names that narrowRuns() offers.
void releaseUnwanted(Sampler& sampler, const LoadOptions& options);

} // namespace hws
