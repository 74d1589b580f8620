#pragma once

#include "core/analysis/matrix/pass.h"

namespace hws {

// What the passes across peers have in common.

PeerRule peerRuleOf(const PassScope& scope);

/// Its traits are parallel to the campaign's categories.
PeerGroup peerGroupOf(const Campaign& campaign, const PeerSet& entries);

/// Turns the oddity's peers, which are positions in `entries`, into the entries themselves.
Oddity overEntries(Oddity oddity, const PeerSet& entries);

/// `oddity` is over entries.
Finding describeRuns(const Campaign& campaign, const Oddity& oddity);

/// An oddity over entries, and the peers among which it was found.
struct OddityInGroup {
    Oddity oddity;
    const PeerSet* group = nullptr;
};

/// One oddity of like ones from several groups. A measure that sets any of them apart is given for all.
Oddity mergedOddity(const Campaign& campaign, const std::vector<OddityInGroup>& parts);

} // namespace hws
