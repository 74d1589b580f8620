#pragma once

#include "core/readers/rows/row_table.h"

namespace hws {

/// In microseconds.
double longestStepWithoutHole(double usualMicros);

/// For each group, a sampler that has only its times, from the stamps, the interval or the count of rows. Rows that
/// are out of order are sorted. docs/logs.md has the rules. `isMonthFirst` is for a tool that is known to write
/// its dates so.
std::vector<Sampler> placeRowsInTime(RowTable& table, const LogOptions& options, bool isMonthFirst);

} // namespace hws
