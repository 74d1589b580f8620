#pragma once

#include "core/readers/input.h"
#include "core/readers/rows/row_table.h"

namespace hws {

/// Reads all rows of a log whose first header is known, on every core. Lines that are no rows are left out with a
/// warning, and a last row that is cut with a note. Throws Error where no row is left.
RowTable readRows(Input& input, const Header& header, const RowLayout& layout, const LogOptions& options);

} // namespace hws
