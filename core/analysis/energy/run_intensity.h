#pragma once

#include "core/analysis/run_summary.h"
#include "core/model/grid_intensity.h"

namespace hws {

/// Integrates the intensity against the power of each device that counts.
RunIntensity intensityDuring(const Run& run, const RunSummary& summary, const GridIntensity& grid);

} // namespace hws
