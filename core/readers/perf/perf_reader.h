#pragma once

#include "core/readers/input.h"

namespace hws {

/// The output of `perf stat` as text, CSV or JSON, perhaps amid that of the program.
bool isPerfLog(const QByteArray& head);
std::vector<Run> readPerfLog(Input& input);

} // namespace hws
