#pragma once

#include "core/readers/rows/row_table.h"

namespace hws {

/// A table for each run that was appended to the log. A header begins one only after two or more rounds under the last
/// header, and with a hole or a step back in time.
std::vector<RowTable> splitAppendedRuns(RowTable table);

} // namespace hws
