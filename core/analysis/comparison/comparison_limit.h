#pragma once

#include "core/model/completeness.h"

namespace hws {

/// The most that a quantity may grow against the baseline.
struct ComparisonLimit {
    /// Empty for the whole run.
    std::optional<QString> phase;
    Quantity quantity = Quantity::Time;
    double percent = 0;
};

} // namespace hws
