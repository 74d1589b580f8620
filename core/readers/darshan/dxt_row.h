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

/// A line that may have been parsed ahead of its turn, on a guess about the columns.
struct DxtLine {
    /// Trimmed.
    std::string_view text;
    bool hasLineBreak = true;
    bool assumesOffset = true;
    std::optional<DxtRow> row;

    bool isRow() const { return text.starts_with("X_"); }
};

} // namespace hws
