#pragma once

#include "core/analysis/analysis.h"
#include "core/sheets/sheet.h"
#include "core/workspace/alignment.h"

namespace hws {

/// For the Summary. A healthy run gets no box.
void addFindingsBox(Sheet& sheet, const OpenRun& run, const TimeAxis& axis);

/// The findings with their links, or a word that there are none, and a sentence on the fits along each category.
Sheet analysisSheet(const Analysis& analysis, const TimeAxis& axis);

} // namespace hws
