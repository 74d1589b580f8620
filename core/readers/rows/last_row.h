#pragma once

#include "core/readers/rows/header.h"

namespace hws {

/// A last line without a line end was cut by a kill, or saved so by an editor. It is kept only where its last cell
/// shows that nothing is missing. `rowsBefore` is how many rows were read.
bool isWholeLastRow(const Header& header, const Cells& cells, size_t rowsBefore);

} // namespace hws
