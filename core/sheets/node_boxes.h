#pragma once

#include "core/sheets/sheet.h"
#include "core/workspace/alignment.h"

namespace hws {

/// The energy of each node, the odd one, and the peak of all together; empty for a run of one node.
Box nodesBox(const OpenRun& run, const TimeAxis& axis, const Factors& factors);

/// The run has too many devices for a bar each, and the nodes stand for them.
bool foldsIntoNodes(const OpenRun& run);

} // namespace hws
