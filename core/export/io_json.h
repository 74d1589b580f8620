#pragma once

#include "core/export/json_writer.h"
#include "core/model/io_trace.h"

namespace hws {

/// The value of a summary's `io` key: null for a run without a trace.
void writeIoTotals(JsonWriter& json, const std::optional<IoTrace>& trace);

} // namespace hws
