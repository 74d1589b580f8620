#pragma once

#include "core/readers/rows/records.h"

namespace hws {

/// Of JSON lines, of an array of objects, or of the one list of readings within an object. Nested keys are joined by
/// dots. Nothing for any other text. Throws Error past a limit.
std::optional<Records> jsonRecords(std::string_view text);

} // namespace hws
