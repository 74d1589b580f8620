#pragma once

#include "core/readers/input.h"

namespace hws {

/// The text that darshan-dxt-parser prints.
bool isDarshanText(const QByteArray& head);
std::vector<Run> readDarshanText(Input& input);

/// A binary log, which darshan-dxt-parser has to convert.
bool isDarshanLog(const QByteArray& head);
std::vector<Run> readDarshanLog(Input& input);

} // namespace hws
