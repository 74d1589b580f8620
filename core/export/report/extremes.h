#pragma once

#include "core/model/sampler.h"

namespace hws {

/// The ascending indices of at most `maxPoints` samples that keep the look of a series: its ends, and of each stretch
/// the lowest value, the highest and, if there is room, one gap. A state series keeps its changes instead, if they fit.
/// A `maxPoints` below 4 counts as 4.
std::vector<size_t> extremeSamples(const Sampler& sampler, const Series& series, size_t maxPoints);

/// The positions in `kept` of the samples that follow a pause.
std::vector<size_t> resumptionsAmong(const Sampler& sampler, const std::vector<size_t>& kept);

} // namespace hws
