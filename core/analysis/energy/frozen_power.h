#pragma once

#include "core/model/column.h"

namespace hws {

/// Where a power sensor repeats one reading for long, though it otherwise changes at nearly every update.
std::vector<Range> frozenStretches(const Values& times, const Values& watts);

} // namespace hws
