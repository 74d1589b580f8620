#pragma once

#include "core/workspace/charts/catalog.h"
#include "tests/support/recordings.h"

namespace hws::test {

std::vector<Run> runsIn(const QByteArray& contents);

/// A GPU with one sample a second.
Sampler gpuDrawing(std::optional<int> rank, int index, const Values& watts);

bool isDoubted(const Run& run);

/// With the meaning that hws's names have.
Sampler declared(Sampler sampler);

} // namespace hws::test
