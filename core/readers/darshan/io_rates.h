#pragma once

#include "core/model/io_trace.h"
#include "core/model/sampler.h"

namespace hws {

/// A derived sampler with the read and write rates of the whole job in each layer, so that a trace has charts. The
/// bytes of an operation are spread evenly over its duration.
Sampler ioRates(const IoTrace& trace, double duration);

} // namespace hws
