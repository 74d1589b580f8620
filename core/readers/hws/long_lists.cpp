#include "core/readers/hws/long_lists.h"

#include "core/readers/hws/lines.h"

namespace hws {

bool isKeyOfLongList(std::string_view key)
{
    return key == "values" || key == "time_points" || key == "timestamps_us";
}

std::optional<ValueList> longListOfLine(std::string_view line)
{
    const auto [key, value] = yaml_lines::splitKey(line);
    if (!value.starts_with('[') || !isKeyOfLongList(key))
        return std::nullopt;
    const size_t bracket = value.ends_with(']') ? value.size() - 1 : value.find(']');
    if (bracket == std::string_view::npos || !yaml_lines::isBlankOrComment(value.substr(bracket + 1)))
        return std::nullopt;
    return parseFlowList(value.substr(1, bracket - 1));
}

std::string placeholder(std::string_view line, std::string_view key, std::string_view tag, size_t index)
{
    std::string text(line.substr(0, yaml_lines::indentation(line)));
    return text.append(key).append(": ").append(tag).append(" ").append(std::to_string(index));
}

} // namespace hws
