#pragma once

#include "core/model/sampler.h"

namespace hws {

/// Of the values that are not NaN; NaN where there are none.
double median(Values values);

} // namespace hws
