#pragma once

#include "core/model/run.h"

namespace hws {

/// Makes one part of the logs of a logger that was started again. Each part has a wall clock. Throws Error for two
/// logs that recorded alike at the same time, since those are of two nodes.
void stitchRestartedLogs(std::vector<Run>& parts);

} // namespace hws
