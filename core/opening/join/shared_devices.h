#pragma once

#include "core/model/run.h"

namespace hws {

/// Marks the second recording of a device as a duplicate, and what a node's meter contains as part of it. The parts are
/// on one time axis, and taken to be of one node unless their hosts or UUIDs differ.
void countSharedDevicesOnce(std::vector<Run>& parts);

} // namespace hws
