#pragma once

#include "core/analysis/findings/peers.h"

namespace hws {

PeerSet allPeers(size_t count);
Values valuesOf(const PeerMeasure& measure, const PeerSet& peers);

/// The difference is large enough to matter.
bool differsEnough(const PeerMeasure& measure, const PeerRule& rule, double value, double usual);

struct FarPeers {
    double median = 0;
    PeerSet peers;
};

/// Those of `peers` that the modified z-score and the least difference both single out.
FarPeers farPeers(const PeerMeasure& measure, const PeerSet& peers, const PeerRule& rule);

} // namespace hws
