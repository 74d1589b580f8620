#pragma once

#include "core/readers/input.h"
#include "core/readers/program_log/written_log.h"

namespace hws {

bool isChromeTrace(const QByteArray& head);

/// The annotations of PyTorch's profiler, each as a span with a line at both ends. Throws Error.
void readChromeTrace(Input& input, WrittenLog& log);

} // namespace hws
