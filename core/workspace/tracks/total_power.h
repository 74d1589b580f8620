#pragma once

#include "core/workspace/charts/plot.h"

namespace hws {

/// The sum of the devices that count, each interpolated in time, so its integral equals their power integrals. Nothing
/// where no device counts. Only the run, sampler, series and offset of the curve are set.
std::optional<Curve> totalPower(const OpenRun& run, const TimeAxis& axis);

/// Whether that sum has the sampler in it.
bool isInTotalPower(const OpenRun& run, size_t sampler);

/// Where one of its devices was not read, so that the sum is only a bridge. In time order, and none touches another.
std::vector<Range> pausesOfTotalPower(const OpenRun& run, const TimeAxis& axis);

/// The highest point of that curve.
std::optional<double> peakTotalPower(const OpenRun& run, const TimeAxis& axis);

/// A curve that owns its samples, which are on the shared axis. The first of the series is its own.
Curve derivedCurve(Column times, std::vector<Series> series);

} // namespace hws
