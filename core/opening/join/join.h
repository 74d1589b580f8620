#pragma once

#include "core/model/run.h"

namespace hws {

/// Makes one run of the runs of several files, on the wall clock. Throws Error for a part that has none.
Run joinOnWallClock(std::vector<std::vector<Run>> files);

/// Each file holds one run, and each overlaps the first in time, if need be in another zone.
bool wereRecordedTogether(const std::vector<std::vector<Run>>& files);

} // namespace hws
