#pragma once

#include "core/sheets/sheet.h"
#include "core/workspace/charts/plot.h"

namespace hws {

/// Otherwise the total power is shaded by phase.
bool isPowerShadedByWaste(const RunSummary& summary);

/// The total power over the phases. It is empty for a run without power.
Box totalPowerBox(const Workspace& workspace, const Catalog& catalog, const OpenRun& run);

/// The user's own phases, with their time and energy.
Box namedRangesBox(const Workspace& workspace, const Catalog& catalog, const OpenRun& run);

} // namespace hws
