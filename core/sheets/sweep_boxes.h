#pragma once

#include "core/analysis/comparison/sweep.h"
#include "core/sheets/sheet.h"
#include "core/workspace/sides.h"

namespace hws {

/// Which run to choose; empty for two, where the key differences say it, and where there is no trade to make.
Box sweepBox(const Sweep& sweep, const Sides& sides, const Comparison& comparison);

Box energyAgainstTimeBox(const Sweep& sweep, const Sides& sides, const Comparison& comparison);

Box energyDelayBox(const Comparison& comparison);

} // namespace hws
