#pragma once

#include "core/workspace/opening/open_inputs.h"

namespace hws {

/// Loads the plan, and keeps of each run only its figures and the ends of its series, so that thousands of runs fit.
std::vector<LoadedRun> loadCondensed(Plan plan, const OpenRequest& request, LoadProgress* progress, LoadResult& result);

} // namespace hws
