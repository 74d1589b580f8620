#pragma once

#include "core/sheets/sheet.h"
#include "core/workspace/alignment.h"

namespace hws {

/// The timeline, the phase table and the spans of one run; and for stages, their CPU time, memory and throughput.
void addPhaseBoxes(Sheet& sheet, const OpenRun& run, const TimeAxis& axis, const RunFactors& factors);

} // namespace hws
