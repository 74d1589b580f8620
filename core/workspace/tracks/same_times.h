#pragma once

#include "core/workspace/charts/plot.h"

namespace hws {

/// Both have their samples at the same places of the shared axis, as the devices of one logger often do. It decodes
/// nothing, and so may say no for times that are equal but do not pack.
bool haveSameTimes(const Curve& one, const Curve& other);

} // namespace hws
