#pragma once

#include "core/sheets/sheet.h"

namespace hws {

/// For the Summary of a run with totals: its counters, then the ratios of them.
void addCounterBox(Sheet& sheet, const Run& run);

} // namespace hws
