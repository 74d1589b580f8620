#include "core/readers/text_scan.h"

#include <algorithm>
#include <cmath>
#include <fast_float/fast_float.h>

namespace hws::scan {

template <>
std::optional<double> number<double>(std::string_view text)
{
    double value = 0;
    const char* end = std::to_address(text.end());
    const fast_float::from_chars_result result = fast_float::from_chars(std::to_address(text.begin()), end, value);
    const bool overflows = std::isinf(value) && std::ranges::any_of(text, isDigit);
    return result.ec == std::errc() && result.ptr == end && !overflows ? std::optional(value) : std::nullopt;
}

} // namespace hws::scan
