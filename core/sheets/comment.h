#pragma once

#include "core/sheets/sheet.h"
#include "core/workspace/sides.h"

namespace hws {

/// A comparison as Markdown for a pull request: the verdict and a few lines, and then the `details`, folded.
QString comparisonComment(const Workspace& workspace, const std::vector<LimitCheck>& checks, const Sheet& details);

} // namespace hws
