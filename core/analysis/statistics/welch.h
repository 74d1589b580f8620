#pragma once

#include <optional>
#include <vector>

namespace hws {

/// How well a mean over two or more runs is known.
struct MeanError {
    double variance = 0;
    size_t count = 0;
};

/// Nothing for fewer than two values.
std::optional<MeanError> errorOfMean(const std::vector<double>& values);

/// Half the width of the 95% Welch interval for the difference of two means.
std::optional<double> welchMargin(MeanError first, MeanError second);

/// What Student's t exceeds with this chance.
double studentQuantile(double freedom, double chanceAbove);

} // namespace hws
