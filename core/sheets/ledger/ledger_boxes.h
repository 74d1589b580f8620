#pragma once

#include "core/sheets/sheet.h"
#include "core/workspace/alignment.h"
#include "core/workspace/fleet.h"

namespace hws {

/// Where the energy went and what to try. A healthy run gets one sentence, and one without a ledger nothing.
void addLedgerBoxes(Sheet& sheet, const OpenRun& run, const TimeAxis& axis, const Factors& factors);

/// Says why the run's GPUs have no ledger; empty if they have one, or if there are none.
Box noLedgerBox(const OpenRun& run);

/// What --ledger prints: the answer for one run, or the sum of several with a row for each.
Sheet fleetSheet(const Workspace& workspace);

} // namespace hws
