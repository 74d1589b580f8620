#pragma once

#include "core/readers/reader.h"

namespace hws {

bool isHwsRecording(const QByteArray& head);
std::vector<Run> readHwsRecording(Input& input, const TrimSampler& trim);

} // namespace hws
