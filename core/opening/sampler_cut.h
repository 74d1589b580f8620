#pragma once

#include "core/model/sampler.h"

namespace hws {

/// Keeps the samples in that stretch. With `addsEnds`, one is interpolated at each end that lies between two.
void cutSamples(Sampler& sampler, Range kept, bool addsEnds);

} // namespace hws
