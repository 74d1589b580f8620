#pragma once

#include "core/model/run.h"

namespace hws {

/// Two devices that do the same work have curves of one shape. Only one sensor gives the same noise twice.
struct SharedNoise {
    /// The samplers that repeat the device of their name on the rank before.
    std::vector<size_t> copies;
    int ranksPerNode = 0;
};

SharedNoise findSharedNoise(const Run& run);

} // namespace hws
