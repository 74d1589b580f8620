#pragma once

#include "core/sheets/sheet.h"
#include "core/workspace/alignment.h"

namespace hws {

/// The median and spread of each phase that repeats, and charts over the occurrences of the longest.
void addOccurrenceBoxes(Sheet& sheet, const OpenRun& run, const TimeAxis& axis);

} // namespace hws
