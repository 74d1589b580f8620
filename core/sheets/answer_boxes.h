#pragma once

#include "core/sheets/sheet.h"
#include "core/workspace/alignment.h"

namespace hws {

/// The energy above idle and for each unit of work, of one run or of several. Nothing unless a setting asks for it.
void addAnswerBoxes(Sheet& sheet, const std::vector<const OpenRun*>& runs, const TimeAxis& axis,
                    const Settings& settings);

} // namespace hws
