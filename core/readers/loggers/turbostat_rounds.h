#pragma once

#include "core/readers/rows/log_run.h"

namespace hws {

/// Makes a group of the summary rows and then one of each CPU's, and places them in time. Each row tells of the
/// interval before it, so a group gains a sample at the start of its first. Joules for each interval become a counter.
void placeTurbostatRounds(LogRun& log);

/// The watts or joules of the package, or else of its memory.
std::optional<size_t> turbostatMeterField(const RowTable& table);

/// Of the rows from `first` up to `end` that have a number.
double sumOfCells(const CellColumn& column, size_t first, size_t end);

} // namespace hws
