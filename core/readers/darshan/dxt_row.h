#pragma once

#include "core/model/io_trace.h"

#include <string_view>

namespace hws {

struct DxtRow {
    IoOperation operation;
    /// The end has as many decimals as the start, so no cut went through it.
    bool isWhole = false;
};

/// One line of the table of operations, without its file. What follows the end time is ignored.
std::optional<DxtRow> parseDxtRow(std::string_view line, bool hasOffset);

} // namespace hws
