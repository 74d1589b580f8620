#pragma once

#include <algorithm>
#include <string_view>

namespace hws::yaml_lines {

// What the passes over an hws file need to know about a line of YAML.

constexpr std::string_view blanks = " \t\r\n";

inline std::string_view trimmed(std::string_view text)
{
    const size_t first = text.find_first_not_of(blanks);
    return first == std::string_view::npos ? text.substr(text.size())
                                           : text.substr(first, text.find_last_not_of(blanks) + 1 - first);
}

/// The line that begins at `position`, with its line break.
inline std::string_view lineAt(std::string_view text, size_t position)
{
    const size_t end = text.find('\n', position);
    return text.substr(position, end == std::string_view::npos ? end : end + 1 - position);
}

inline size_t indentation(std::string_view line)
{
    return std::min(line.find_first_not_of(' '), line.size());
}

inline bool isBlankOrComment(std::string_view text)
{
    const size_t first = text.find_first_not_of(blanks);
    return first == std::string_view::npos || text[first] == '#';
}

struct KeyLine {
    /// Empty unless the line is an unquoted word, a colon, and perhaps a value.
    std::string_view key;
    /// Trimmed, with any comment.
    std::string_view value;
};

inline KeyLine splitKey(std::string_view line)
{
    const auto isWordCharacter = [](char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
    };
    const size_t start = indentation(line);
    size_t end = start;
    while (end < line.size() && isWordCharacter(line[end]))
        ++end;
    const bool isKey = end > start && end < line.size() && line[end] == ':' &&
                       (end + 1 == line.size() || blanks.find(line[end + 1]) != std::string_view::npos);
    return isKey ? KeyLine{line.substr(start, end - start), trimmed(line.substr(end + 1))} : KeyLine{};
}

} // namespace hws::yaml_lines
