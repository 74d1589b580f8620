#pragma once

#include "core/readers/input.h"

namespace hws {

bool isHwsRecording(const QByteArray& head);
std::vector<Run> readHwsRecording(Input& input);

} // namespace hws
