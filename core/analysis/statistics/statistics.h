#pragma once

#include "core/analysis/energy/energy.h"

namespace hws {

struct RangeStatistics {
    /// The valid samples inside the range.
    size_t samples = 0;
    /// Of those samples; nothing where the range lies between two.
    std::optional<double> minimum;
    std::optional<double> maximum;
    /// Weighted by time. Gaps and pauses carry no weight.
    std::optional<double> mean;
    /// From energyCurve(), for a series of consumed power.
    std::optional<double> joules;
};

/// `range` is in the sampler's own time. A state series has no statistics.
RangeStatistics rangeStatistics(const Sampler& sampler, const Series& series, Range range,
                                const CumulativeEnergies& energies = {});

/// The time-weighted mean over the whole recording.
std::optional<double> timeWeightedMean(const Sampler& sampler, const Series& series);

} // namespace hws
