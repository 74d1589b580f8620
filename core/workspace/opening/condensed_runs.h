#pragma once

#include "core/workspace/workspace.h"

namespace hws {

/// Loads the plan, and keeps of each run only its figures and the ends of its series, so that thousands of runs fit.
std::vector<LoadedRun> loadCondensed(Plan plan, const LoadOptions& options, LoadProgress* progress, LoadResult& result);

} // namespace hws
