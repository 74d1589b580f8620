#pragma once

#include "core/model/run.h"

namespace hws {

/// Puts the samplers of `part` into the order of the run's. False unless they are the same devices.
bool orderLike(Run& part, const Run& run);

/// The run, with the samples that `after` has beyond those of `before`. All three have their samplers in one order.
/// Nothing unless the run ends as `before` does and `after` brings only more of the same. Series of formulas stay as
/// they were.
std::optional<Run> spliced(const Run& run, const Run& before, const Run& after);

} // namespace hws
