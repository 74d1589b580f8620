#pragma once

#include "core/model/text.h"

namespace hws {

enum class Quantity { Time, Energy };

/// "time" or "energy"
QString quantityName(Quantity quantity);

/// The most that a quantity may grow against the baseline.
struct ComparisonLimit {
    /// Empty for the whole run.
    std::optional<QString> phase;
    Quantity quantity = Quantity::Time;
    double percent = 0;
};

} // namespace hws
