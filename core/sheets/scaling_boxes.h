#pragma once

#include "core/analysis/matrix/matrix.h"
#include "core/sheets/sheet.h"

namespace hws {

/// A table of the fits, and a plot for each series or, where they are many, for those that fit worst.
void addScalingBoxes(Sheet& sheet, const Matrix& matrix);

} // namespace hws
