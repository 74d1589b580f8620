#pragma once

#include "core/readers/input.h"

namespace hws {

/// Each part holds the runs of one file. The logs of a recording become one part with one run: the job's stretch on the
/// job's devices. Returns whether there was any. Throws Error.
bool assembleRecordings(std::vector<std::vector<Run>>& parts, LoadProgress* progress);

} // namespace hws
