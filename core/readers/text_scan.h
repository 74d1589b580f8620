#pragma once

#include <QString>

#include <charconv>
#include <optional>
#include <string_view>

namespace hws::scan {

// Takes lines of text apart without copying them.

inline bool isBlank(char character)
{
    return character == ' ' || character == '\t' || character == '\r';
}

inline bool isDigit(char character)
{
    return character >= '0' && character <= '9';
}

inline size_t pastDigits(std::string_view text, size_t at)
{
    while (at < text.size() && isDigit(text[at]))
        ++at;
    return at;
}

inline bool isLetter(char character)
{
    return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z');
}

inline bool contains(std::string_view text, std::string_view part)
{
    return text.find(part) != std::string_view::npos;
}

inline std::string_view trimmed(std::string_view text)
{
    while (!text.empty() && isBlank(text.front()))
        text.remove_prefix(1);
    while (!text.empty() && isBlank(text.back()))
        text.remove_suffix(1);
    return text;
}

/// Removes the first word, and the blanks before it, from `text`. Empty at the end.
inline std::string_view takeWord(std::string_view& text)
{
    size_t begin = 0;
    while (begin < text.size() && isBlank(text[begin]))
        ++begin;
    size_t end = begin;
    while (end < text.size() && !isBlank(text[end]))
        ++end;
    const std::string_view word(text.data() + begin, end - begin);
    text.remove_prefix(end);
    return word;
}

/// Removes the first line from `text`, and returns it with its line break, if it has one.
inline std::string_view takeLine(std::string_view& text)
{
    const size_t lineBreak = text.find('\n');
    const std::string_view line = text.substr(0, lineBreak == std::string_view::npos ? lineBreak : lineBreak + 1);
    text.remove_prefix(line.size());
    return line;
}

/// Without the line break and the blanks around it.
inline std::string_view lineContent(std::string_view line)
{
    return trimmed(line.ends_with('\n') ? line.substr(0, line.size() - 1) : line);
}

inline bool skipPrefix(std::string_view& text, std::string_view prefix)
{
    const bool found = text.starts_with(prefix);
    text.remove_prefix(found ? prefix.size() : 0);
    return found;
}

/// Nothing unless all of `text` is one number that fits.
template <typename Number>
std::optional<Number> number(std::string_view text)
{
    Number value{};
    const char* end = std::to_address(text.end());
    const std::from_chars_result result = std::from_chars(std::to_address(text.begin()), end, value);
    return result.ec == std::errc() && result.ptr == end ? std::optional(value) : std::nullopt;
}

/// libc++ has no std::from_chars for these.
template <>
std::optional<double> number<double>(std::string_view text);

inline QString toText(std::string_view text)
{
    return QString::fromUtf8(QByteArrayView(text));
}

inline std::string_view viewOf(const QByteArray& bytes)
{
    return {bytes.constData(), size_t(bytes.size())};
}

} // namespace hws::scan
