#pragma once

#include "core/sheets/sheet.h"
#include "core/workspace/charts/catalog.h"

namespace hws {

/// Text leaves out the charts, so the costly ones are not made for it.
enum class Medium { Screen, Text };

/// Of one run. With several runs selected, the Summary tab lets the user pick one, the baseline at first.
Sheet summarySheet(const Workspace& workspace, const Catalog& catalog, const OpenRun& run,
                   Medium medium = Medium::Screen);

/// Of the selected runs. Empty, and so without a tab, for fewer than two.
Sheet comparisonSheet(const Workspace& workspace, const Catalog& catalog);

} // namespace hws
