#pragma once

#include "core/sheets/sheet.h"

namespace hws {

/// Removes the columns in which every cell is empty or a dash, so one table can serve runs of any kind.
void dropEmptyColumns(Table& table);

} // namespace hws
