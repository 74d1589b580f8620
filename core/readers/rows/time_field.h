#pragma once

#include "core/readers/rows/header.h"

namespace hws {

/// Marks the field that the options name, or whose name and first cells show it to be the time, and any date beside it.
/// Further stamps are skipped.
void chooseTimeFields(Header& header, const LogOptions& options);

/// In a row of the sample, in microseconds; for telling how rows follow each other.
std::optional<double> sampledTime(const Header& header, size_t row);

} // namespace hws
