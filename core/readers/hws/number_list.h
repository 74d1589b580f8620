#pragma once

#include "core/model/sampler.h"

#include <string_view>

namespace hws {

/// The value of one item, in any spelling that hws or a YAML library gives a number. What is not finite is NaN.
std::optional<double> parseNumber(std::string_view text);

/// Reads "1, 2.5, 3", which is nearly all of an hws file. Returns nothing unless every item is an unquoted number.
std::optional<Column> parseNumberList(std::string_view items);

/// How often the `length` bytes before `start` come again from there on. A state or a setting seldom changes from one
/// sample to the next, and comparing is far quicker than converting.
size_t countRepeats(std::string_view items, size_t start, size_t length);

} // namespace hws
