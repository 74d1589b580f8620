#pragma once

#include "core/sheets/sheet.h"
#include "core/workspace/catalog.h"

namespace hws {

/// Of one run. With several runs selected, the Summary tab lets the user pick one, the baseline at first.
Sheet summarySheet(const Workspace& workspace, const Catalog& catalog, const OpenRun& run);

/// Of the selected runs. Empty, and so without a tab, for fewer than two.
Sheet comparisonSheet(const Workspace& workspace, const Catalog& catalog);

} // namespace hws
