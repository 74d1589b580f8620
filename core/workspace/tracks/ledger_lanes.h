#pragma once

#include "core/workspace/tracks/lanes.h"

namespace hws {

/// "Stalls"
QString partTitle(const Ledger& ledger, LedgerPart part);
QString partColor(LedgerPart part);

/// Leads from the time of the ledger's entries to the shared axis.
double ledgerOffset(const OpenRun& run, const TimeAxis& axis);

/// What the run's devices do together, or what one sampler does. It has no stretches where that was not judged.
Lane ledgerLane(const Workspace& workspace, const TimeAxis& axis, const OpenRun& run,
                std::optional<size_t> sampler = std::nullopt);

} // namespace hws
