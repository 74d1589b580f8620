#pragma once

#include "core/analysis/ledger/slots.h"

namespace hws {

enum class Activity : quint8 { Unknown, Rests, Waits, Works };

struct ActiveDevice : SlottedDevice {
    /// For each of its slots.
    std::vector<Activity> activities;
    /// Below this it rests; set where its power had to tell.
    std::optional<double> restingWatts;
};

/// What each device does in each slot. Those that give no evidence are left out.
std::vector<ActiveDevice> judgeActivity(const Run& run, std::vector<SlottedDevice> devices, const SlotClock& clock);

/// Calls visit(first, end) for each unbroken stretch of slots that meet the condition.
template <typename Slots, typename Condition, typename Visit>
void forEachStretchOf(const Slots& all, Condition condition, Visit visit)
{
    for (size_t first = 0; first < all.size(); ++first) {
        if (!condition(all[first]))
            continue;
        size_t end = first + 1;
        while (end < all.size() && condition(all[end]))
            ++end;
        visit(first, end);
        first = end;
    }
}

} // namespace hws
