#pragma once

#include "core/readers/rows/header.h"

namespace hws {

/// Nothing unless the text begins a log of that layout, after whatever preamble.
std::optional<Header> findHeader(std::string_view text, const RowLayout& layout, const LogOptions& options);

/// Whether that would find one. For the log of a tool, this is much quicker.
bool hasHeader(std::string_view text, const RowLayout& layout, const LogOptions& options);

/// For a text in which no header was found, and that yet looks like a table; otherwise empty.
QString whyNoTable(std::string_view text);

} // namespace hws
