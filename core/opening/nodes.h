#pragma once

#include "core/model/run.h"

namespace hws {

/// Names each sampler's node, and marks the second recording of a device on one node as a duplicate.
void assignNodes(Run& run, int ranksPerNode);

} // namespace hws
