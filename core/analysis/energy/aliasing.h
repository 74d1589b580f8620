#pragma once

#include "core/analysis/run_summary.h"

namespace hws {

/// A sensor that looks at only a part of each period sees the same part of a load that repeats in step with it. This
/// says what shows that, in the sampler's phases or in its readings; it is empty where nothing does.
QString aliasingOf(const Sampler& sampler, const std::vector<PhaseStretch>& stretches);

} // namespace hws
