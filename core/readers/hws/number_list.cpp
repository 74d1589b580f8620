#include "core/readers/hws/number_list.h"

#include "core/readers/hws/lines.h"

#include <array>
#include <charconv>
#include <cmath>
#include <limits>

namespace hws {

std::optional<double> parseNumber(std::string_view text)
{
    constexpr double gap = std::numeric_limits<double>::quiet_NaN();
    const bool isNegative = text.starts_with('-');
    if (isNegative || text.starts_with('+'))
        text.remove_prefix(1);
    // YAML spells them .nan and .inf.
    if (text.size() == 4 && text[0] == '.' && text[1] > '9')
        text.remove_prefix(1);
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (text.starts_with('-') || error == std::errc::invalid_argument || end != text.data() + text.size())
        return std::nullopt;
    if (error != std::errc() || !std::isfinite(value))
        return gap;
    return isNegative ? -value : value;
}

std::optional<Values> parseNumberList(std::string_view items)
{
    Values values;
    for (size_t start = 0; start <= items.size();) {
        const size_t end = std::min(items.find(',', start), items.size());
        const std::optional<double> value = parseNumber(yaml_lines::trimmed(items.substr(start, end - start)));
        if (!value)
            return std::nullopt;
        values.push_back(*value);
        start = end + 1;
    }
    values.shrink_to_fit();
    return values;
}

} // namespace hws
