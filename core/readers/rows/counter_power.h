#pragma once

#include "core/model/sampler.h"

namespace hws {

/// Gives a device that has only an energy counter the power between the counter's readings.
void addPowerFromCounter(Sampler& sampler);

/// Undoes the wraps of a counter whose modulus is a power of two, as RAPL's is in joules. A fall is taken for one only
/// where the step that this gives is like those beside it.
Column withPowerOfTwoWrapsMended(const Column& readings);

} // namespace hws
