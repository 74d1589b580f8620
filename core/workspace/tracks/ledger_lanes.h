#pragma once

#include "core/workspace/tracks/lanes.h"

namespace hws {

/// A part with this share of the energy gets a sentence and advice. With less waste in all, a run is healthy.
constexpr double largePartPercent = 5;

/// "Stalls"
QString partTitle(const Ledger& ledger, LedgerPart part);
QString partColor(LedgerPart part);

/// Leads from the time of the ledger's entries to the shared axis.
double ledgerOffset(const OpenRun& run, const TimeAxis& axis);

/// What the run's devices do together, or what one sampler does. It has no stretches where that was not judged.
Lane ledgerLane(const Workspace& workspace, const TimeAxis& axis, const OpenRun& run,
                std::optional<size_t> sampler = std::nullopt);

} // namespace hws
