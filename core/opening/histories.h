#pragma once

#include "core/opening/read.h"

namespace hws {

/// Makes the runs of the files that were read as parts of a history. All that a reader has read tell one, but for those
/// that are planned as a job of their own. `read` has the files of each planned run. Throws only Cancelled.
void combineHistories(std::vector<std::vector<ReadFile>>& read, LoadProgress* progress);

/// Its runs must then be loaded together. It looks at the top of each file that has not been looked at.
bool mayHoldHistory(const Plan& plan);

} // namespace hws
