#pragma once

#include "core/readers/input.h"

namespace hws {

bool isPipelineProfile(const QByteArray& head);
std::vector<Run> readPipelineProfile(Input& input);

} // namespace hws
