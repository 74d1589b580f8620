#pragma once

#include "core/readers/rows/header.h"

namespace hws {

/// Decides from the first rows how many cells a row has, and takes their padding off. A row with more or fewer cells
/// than the header has names is read from the left only where no other way to lay it under the names fits its cells.
void chooseCellCounts(Header& header, std::vector<Cells>& rows, const LogOptions& options);

} // namespace hws
