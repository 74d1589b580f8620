#pragma once

#include "core/readers/perf/perf_block.h"

namespace hws {

/// The value of each count, or NaN where nothing was counted. Throws an Error for one that could be misread.
Values readCountValues(const PerfBlock& block, const QString& path);

} // namespace hws
