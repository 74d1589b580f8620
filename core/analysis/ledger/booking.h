#pragma once

#include "core/analysis/ledger/slots.h"
#include "core/analysis/run_summary.h"

namespace hws {

/// Sets the summary's ledger, and the waste of its phases and spans. `devices` are parallel to the run's samplers.
void bookLedger(const Run& run, RunSummary& summary, std::vector<SlottedDevice> devices, const SlotClock& clock);

/// For a run that is still growing: each device stays in the part that it was last in.
void extendLedger(RunSummary& summary, const RunSummary& before, const RunSummary& after);

} // namespace hws
