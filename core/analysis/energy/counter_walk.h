#pragma once

#include "core/analysis/energy/lapse.h"

namespace hws {

/// The running integral of a sampler's power; both are empty where it has none.
struct PowerIntegral {
    Values joules;
    std::vector<Lapse> lapses;
};

/// An energy counter, followed past gaps, falls and standstills.
struct WalkedCounter {
    /// For each time, from 0; empty where the counter never advances.
    Values joules;
    std::vector<Lapse> lapses;
    /// The times at which it fell or leapt, and the stretches in which it stood still.
    Values falls;
    std::vector<Range> standstills;
    bool isAsRead = false;
};

WalkedCounter walkCounter(const Sampler& sampler, const Values& times, const Series& counter,
                          const PowerIntegral& power);

/// Fills the samples after `from` up to `to` along a straight line that ends at `value`.
void rampTo(Values& joules, const Values& times, size_t from, size_t to, double value);

} // namespace hws
