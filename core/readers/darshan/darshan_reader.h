#pragma once

#include "core/readers/input.h"

namespace hws {

/// The text that darshan-parser or darshan-dxt-parser prints.
bool isDarshanText(const QByteArray& head);
std::vector<Run> readDarshanText(Input& input);

/// A binary log, which those have to convert.
bool isDarshanLog(const QByteArray& head);
std::vector<Run> readDarshanLog(Input& input);

} // namespace hws
