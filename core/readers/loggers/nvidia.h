#pragma once

#include "core/readers/rows/log_run.h"

namespace hws {

// What NVIDIA's loggers share.

inline constexpr QStringView throttleMetric = u"clock.throttle_reason";

/// Turns the series of numbers under throttleMetric into a mask. Without one, it is made of the series that each stand
/// for a bit, where they are above 0.
void makeThrottleMask(Sampler& sampler, std::span<const std::pair<QStringView, quint64>> bitSeries = {});

/// For rows whose columns have the names of nvidia-smi's queries.
void assignSmiUses(Header& header);
std::vector<Run> describeSmi(LogRun& log);

} // namespace hws
