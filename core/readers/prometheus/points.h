#pragma once

#include "core/readers/prometheus/answers.h"

namespace hws::prometheus {

/// Gives the series its times and values from `[[TIME,"VALUE"],…]`, or from one such pair. False for any other text.
bool readPoints(const std::string& text, RecordedSeries& series);

} // namespace hws::prometheus
