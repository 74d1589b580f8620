#pragma once

#include "core/model/sampler.h"

namespace hws {

/// A stretch of a sampler's time whose energy was not measured as it should have been.
struct Lapse {
    enum class Cause {
        /// Readings of power are missing, or all readings are.
        NoReadings,
        /// Readings of a counter are missing between two that are there. Only how its energy spreads is unknown.
        CounterGap,
        ZeroPower,
        CounterFell,
        CounterFroze,
        /// The samples end before the recording does.
        EndedEarly,
    };

    Range time;
    Cause cause = Cause::NoReadings;
    /// Nothing stands in for its energy, so it spoils any figure that it touches, however short it is.
    bool isLost = false;
};

/// Why the energy of these stretches together is not whole; empty where it is. The lapses are in order of their start,
/// and do not overlap.
QString doubtFromLapses(const std::vector<Lapse>& lapses, const std::vector<Range>& stretches);

/// Sorts them, and cuts off what overlaps.
void putInOrder(std::vector<Lapse>& lapses);

/// Where the power has no readings, or reads 0 W as a failed sensor does.
std::vector<Lapse> powerLapses(const Sampler& sampler, const Series& power);

/// Where the samples fall well short of the time in which the sampler was recording.
std::vector<Lapse> unsampledEnds(const Sampler& sampler);

} // namespace hws
