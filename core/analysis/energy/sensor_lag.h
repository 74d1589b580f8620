#pragma once

#include "core/model/sampler.h"

namespace hws {

/// For each sample, the joules to add to the running `integral` of the readings, so that it tells when they were really
/// used. The sum never falls, and the total of a whole recording stays as it is.
Values lagCorrections(const PowerSensor& sensor, const Values& watts, const Values& integral);

/// A phase whose stretches are shorter than this cannot be told from its neighbours by the readings.
double shortestTrustedStretch(const PowerSensor& sensor);

/// The mean length of ranges in time order, where those that adjoin count as one.
double meanUnbrokenSeconds(const std::vector<Range>& ranges);

} // namespace hws
