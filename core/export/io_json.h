#pragma once

#include "core/model/io_trace.h"
#include "core/workspace/output/json_writer.h"

namespace hws {

/// The value of a summary's `io` key: null for a run without a trace.
void writeIoTotals(JsonWriter& json, const std::optional<IoTrace>& trace);

} // namespace hws
