#pragma once

#include "core/model/sampler.h"

namespace hws {

/// Works out the sensor of an NVIDIA GPU from its columns, or else from its name and driver. The sampler's series and
/// facts have their roles. Any other device stays as it is.
void declareNvidiaSensor(Sampler& sampler);

} // namespace hws
