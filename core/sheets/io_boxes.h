#pragma once

#include "core/sheets/sheet.h"

namespace hws {

/// For the Summary of a run with an I/O trace: the job, the totals of each layer, and the busiest files.
void addIoBoxes(Sheet& sheet, const Run& run);

} // namespace hws
