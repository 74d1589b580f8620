#pragma once

#include "core/analysis/ledger/activity.h"
#include "core/model/ledger.h"

namespace hws {

/// How many devices do what in one slot. Unused ones do not count.
struct SlotTally {
    int resting = 0;
    int waiting = 0;
    int working = 0;
    /// What the run as a whole does.
    LedgerPart part = LedgerPart::Work;
};

/// Sets for whom the devices wait in the stalls and in the imbalance. `used` are those that ever work.
void findWaitedFor(Ledger& ledger, const std::vector<const ActiveDevice*>& used, const std::vector<SlotTally>& tallies);

} // namespace hws
