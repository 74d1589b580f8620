#pragma once

#include "core/sheets/sheet.h"
#include "core/workspace/alignment.h"
#include "core/workspace/fleet.h"

namespace hws {

/// Where the energy went, and what to try. A healthy run has neither.
Sheet ledgerBoxes(const OpenRun& run, const TimeAxis& axis, const Factors& factors);

/// What --ledger prints: the answer for one run, or the sum of several with a row for each.
Sheet fleetSheet(const Workspace& workspace);

} // namespace hws
