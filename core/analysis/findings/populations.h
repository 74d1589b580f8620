#pragma once

#include "core/analysis/findings/peers.h"

namespace hws {

/// So many outliers on one side are a population, whether or not they have anything in common.
constexpr size_t crowdSize = 8;

/// Splits the peers at the widest gaps between their values, into as many populations as stand clearly apart. The
/// largest comes first. A few strays may be in none. Empty where there is only one.
std::vector<PeerSet> findPopulations(const PeerGroup& group, const PeerMeasure& measure, const PeerRule& rule);

/// The values of the trait among `peers`, if each belongs to several of them and to no more than one other peer.
QStringList distinctiveValues(const Trait& trait, const PeerSet& peers);

} // namespace hws
