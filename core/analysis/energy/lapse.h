#pragma once

#include "core/model/sampler.h"

namespace hws {

/// A stretch of a sampler's time whose energy was not measured as it should have been.
struct Lapse {
    enum class Cause {
        /// Readings of power are missing, or all readings are.
        NoReadings,
        /// The same before the first reading or after the last, where nothing bridges them.
        NoReadingsAtAnEnd,
        /// Readings of a counter are missing between two that are there. Only how its energy spreads is unknown.
        CounterGap,
        ZeroPower,
        PowerFroze,
        CounterFell,
        CounterFroze,
    };

    Range time;
    Cause cause = Cause::NoReadings;
    /// Nothing stands in for its energy, so it spoils any figure that it touches, however short it is.
    bool isLost = false;
};

/// Sorts them, and cuts off what overlaps.
void putInOrder(std::vector<Lapse>& lapses);

/// Where the power has no readings, reads 0 W as a failed sensor does, or is frozen. `times` and `watts` are the
/// sampler's, decoded.
std::vector<Lapse> powerLapses(const Sampler& sampler, const Values& times, const Values& watts);

} // namespace hws
