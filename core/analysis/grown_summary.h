#pragma once

#include "core/analysis/run_summary.h"

namespace hws {

/// The summary of a run that has grown as its end has, from `before` to `after`. Its findings stay. Nothing where more
/// has changed than the figures, or where the run has phases.
std::optional<RunSummary> grownSummary(RunSummary summary, const RunSummary& before, const RunSummary& after);

} // namespace hws
