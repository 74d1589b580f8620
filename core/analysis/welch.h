#pragma once

#include <optional>
#include <vector>

namespace hws {

/// Half the width of the 95% Welch interval for the difference of two means. It takes two values on each side.
std::optional<double> welchMargin(const std::vector<double>& first, const std::vector<double>& second);

} // namespace hws
