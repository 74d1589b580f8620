#pragma once

#include "core/workspace/charts/catalog.h"

#include <QIODevice>

namespace hws {

enum class TraceClock { SharedAxis, Unix };

/// A Chrome JSON trace of the selected runs: a counter for each series that the filters show, and a slice for each
/// phase. Throws Error for a run that lacks that clock.
void writeChromeTrace(const Workspace& workspace, const Catalog& catalog, TraceClock clock, QIODevice& output);

} // namespace hws
