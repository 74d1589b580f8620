#pragma once

#include "core/analysis/findings/finding.h"

namespace hws {

/// Within one run: devices and groups of them that differ from their like, then throttling, then slow occurrences.
Findings findInRun(const OpenRun& run);

/// Its parts.
std::vector<Finding> findSlowOccurrences(const OpenRun& run);
std::vector<Finding> findOddDevices(const OpenRun& run);
Findings findThrottling(const OpenRun& run);

/// The time-weighted mean of the series in that role, or NaN.
double meanInRole(const Sampler& sampler, SeriesRole role);

} // namespace hws
