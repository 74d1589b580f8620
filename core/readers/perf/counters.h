#pragma once

#include "core/model/run.h"

namespace hws {

/// The one place that gives the names of hardware counters a meaning.

enum class CounterRole { Cycles, Instructions, Branches, BranchMisses, Elapsed, Other };

struct CounterName {
    CounterRole role = CounterRole::Other;
    /// The core type and the modifiers: "cpu_core:u" of "cpu_core/cycles/u". Only like scopes make a ratio.
    QString scope;
};

/// The share of one CPU, thread or cgroup, and a name that repeats, have no role.
CounterName parseCounterName(QStringView name);

/// One counter over another.
struct CounterRatio {
    /// "instructions_per_cycle" or "branch_miss_rate", and any scope in brackets.
    QString name;
    QString unit;
    /// Indices into the totals.
    size_t numerator = 0;
    size_t denominator = 0;

    std::optional<double> of(std::optional<double> above, std::optional<double> below) const;
};

std::vector<CounterRatio> counterRatios(const std::vector<Total>& totals);

/// The ratios as figures. One that rests on an estimate is an estimate.
std::vector<Total> derivedTotals(const std::vector<Total>& totals);

/// The counters in joules that add up without overlap: package and memory, or failing that the whole platform, or the
/// parts of the package and memory.
std::vector<const Total*> energyCounters(const std::vector<Total>& totals);

} // namespace hws
