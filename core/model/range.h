#pragma once

#include <algorithm>

namespace hws {

/// An interval that includes both bounds.
struct Range {
    double low = 0;
    double high = 0;

    double span() const { return high - low; }
    bool contains(double value) const { return low <= value && value <= high; }
    Range shifted(double offset) const { return {low + offset, high + offset}; }
    Range united(Range other) const { return {std::min(low, other.low), std::max(high, other.high)}; }

    /// How much they share; negative by the distance between them where that is nothing.
    double overlap(Range other) const { return std::min(high, other.high) - std::max(low, other.low); }

    bool operator==(const Range&) const = default;
};

} // namespace hws
