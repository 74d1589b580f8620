#pragma once

#include "core/model/sampler.h"

namespace hws {

struct RangeStatistics {
    /// The valid samples inside the range.
    size_t samples = 0;
    /// Of the line as it is drawn, so a range that ends between two samples includes the value at its end.
    std::optional<double> minimum;
    std::optional<double> maximum;
    /// Weighted by time. Gaps and pauses carry no weight.
    std::optional<double> mean;
    /// From energyCurve(), for a series of consumed power.
    std::optional<double> joules;
};

/// `range` is in the sampler's own time. A state series has no statistics.
RangeStatistics rangeStatistics(const Sampler& sampler, const Series& series, Range range);

/// The time-weighted mean over the whole recording.
std::optional<double> timeWeightedMean(const Sampler& sampler, const Series& series);

/// The lowest and highest valid value.
std::optional<Range> valueRange(const Values& values);

} // namespace hws
