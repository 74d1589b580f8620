#include "core/readers/rows/cells.h"

#include "core/readers/text_scan.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>

namespace hws {
namespace {

/// The quote that closes the cell which begins at `begin`, or null.
const char* closingQuote(const char* begin, const char* end)
{
    for (const char* at = begin + 1; at < end; ++at) {
        if (*at == '"' && (at + 1 == end || at[1] != '"'))
            return at;
        at += *at == '"' ? 1 : 0;
    }
    return nullptr;
}

/// Eight bytes at a time. Cells are too short to repay a call of memchr.
const char* findSeparator(const char* from, const char* end, char separator)
{
    constexpr std::uint64_t ones = 0x0101'0101'0101'0101;
    for (std::uint64_t word = 0; std::endian::native == std::endian::little && end - from >= 8; from += 8) {
        std::memcpy(&word, from, sizeof word);
        word ^= ones * static_cast<unsigned char>(separator);
        if (const std::uint64_t zeroBytes = (word - ones) & ~word & (ones << 7U))
            return from + std::countr_zero(zeroBytes) / 8;
    }
    return std::find(from, end, separator);
}

/// "1,234,567"
bool isGroupedByThousands(std::string_view digits, char mark)
{
    const size_t first = digits.find(mark);
    if (first == 0 || first > 3 || digits.front() == '0' || (digits.size() - first) % 4 != 0)
        return false;
    for (size_t at = first; at < digits.size(); ++at) {
        if ((at - first) % 4 == 0 ? digits[at] != mark : !scan::isDigit(digits[at]))
            return false;
    }
    return true;
}

/// Letters, signs such as % and °, and a slash; a further digit would make it a date, a version or an address.
bool isUnitText(std::string_view text)
{
    return std::ranges::all_of(text, [](char character) {
        return scan::isLetter(character) || character == '%' || character == '/' || (character & 0x80) != 0;
    });
}

/// Takes the marks out of `digits`, but for a decimal point.
std::optional<std::string> withPlainMarks(std::string_view digits, char decimalMark, NumberCell& number)
{
    size_t point = digits.find_last_of(".,");
    if (point != std::string_view::npos) {
        const char mark = digits[point];
        const bool mayGroup = isGroupedByThousands(digits, mark);
        number.readsTwoWays = mayGroup && digits.find(mark) == point;
        number.decimalMark = mayGroup ? char() : mark;
        if (mayGroup && (!number.readsTwoWays || mark != decimalMark))
            point = std::string_view::npos;
    }
    const std::string_view whole = digits.substr(0, point);
    const size_t group = whole.find_first_of(".,'");
    if (group != std::string_view::npos && (!isGroupedByThousands(whole, whole[group]) ||
                                            (point != std::string_view::npos && whole[group] == digits[point])))
        return std::nullopt;
    std::string plain;
    std::ranges::copy_if(whole, std::back_inserter(plain), scan::isDigit);
    if (point != std::string_view::npos) {
        number.decimals = digits.size() - point - 1;
        plain.append(1, '.').append(digits.substr(point + 1));
    }
    return plain;
}

/// Takes the digits and the marks among them. A space of any width before three more digits becomes an apostrophe.
std::string takeMarkedDigits(std::string_view& cell)
{
    constexpr auto spaces = std::to_array<std::string_view>({" ", "\u00A0", "\u202F", "\u2009"});
    const auto takeSpace = [&](std::string_view space) {
        return cell.size() >= space.size() + 3 && std::ranges::all_of(cell.substr(space.size(), 3), scan::isDigit) &&
               scan::skipPrefix(cell, space);
    };
    for (std::string digits;; digits += '\'') {
        const std::string_view part = cell.substr(0, cell.find_first_not_of("0123456789.,'"));
        digits += part;
        cell.remove_prefix(part.size());
        if (digits.empty() || std::ranges::none_of(spaces, takeSpace))
            return digits;
    }
}

size_t exponentLength(std::string_view text)
{
    if (text.size() < 2 || (text[0] != 'e' && text[0] != 'E'))
        return 0;
    const size_t first = text[1] == '+' || text[1] == '-' ? 2 : 1;
    const size_t end = std::min(text.find_first_not_of("0123456789", first), text.size());
    return end > first ? end : 0;
}

} // namespace

char separatorOf(std::string_view line)
{
    constexpr std::string_view candidates = "\t;,|";
    std::array<size_t, candidates.size()> counts{};
    bool isQuoted = false;
    char previous = 0;
    for (const char character : line) {
        isQuoted ^= character == '"';
        const bool isPadding = character == '\t' && (previous == ';' || previous == ',' || previous == '|');
        if (const size_t index = candidates.find(character); !isQuoted && !isPadding && index != std::string_view::npos)
            ++counts[index];
        previous = character;
    }
    const auto* most = std::ranges::max_element(counts);
    return *most > 0 ? candidates[size_t(most - counts.begin())] : char();
}

void splitCells(std::string_view line, char separator, Cells& cells)
{
    cells.clear();
    if (separator == blankSeparator) {
        for (std::string_view word = scan::takeWord(line); !word.empty(); word = scan::takeWord(line))
            cells.push_back(word);
        return;
    }
    const char* const end = line.data() + line.size();
    for (const char* begin = line.data();;) {
        while (begin < end && *begin != separator && scan::isBlank(*begin))
            ++begin;
        const char* quote = begin < end && *begin == '"' ? closingQuote(begin, end) : nullptr;
        const char* from = quote ? quote : begin;
        const char* next = findSeparator(from, end, separator);
        const char* last = next;
        while (last > begin && scan::isBlank(last[-1]))
            --last;
        if (quote && quote + 1 == last)
            cells.push_back(scan::trimmed({begin + 1, size_t(quote - begin - 1)}));
        else
            cells.emplace_back(begin, size_t(last - begin));
        if (next == end)
            return;
        begin = next + 1;
    }
}

QString cellText(std::string_view cell)
{
    return scan::toText(cell).replace(QLatin1StringView("\"\""), QLatin1StringView("\""));
}

bool isMissingMark(std::string_view cell)
{
    constexpr auto marks =
        std::to_array<std::string_view>({"", "-", "--", "n/a", "#n/a", "na", "nan", "-nan", "null", "none", "err!",
                                         "not supported", "no reading", "off", "inf", "-inf"});
    return (cell.starts_with('[') && cell.ends_with(']')) || cell.starts_with("N/A ") ||
           std::ranges::any_of(marks, [&](std::string_view mark) {
               return QByteArrayView(cell).compare(QByteArrayView(mark), Qt::CaseInsensitive) == 0;
           });
}

std::optional<NumberCell> parseNumberCell(std::string_view cell, char decimalMark)
{
    // rocm-smi writes its clocks as "(500Mhz)".
    if (cell.starts_with('(') && cell.ends_with(')'))
        cell = cell.substr(1, cell.size() - 2);
    const bool isNegative = scan::skipPrefix(cell, "-") || scan::skipPrefix(cell, "−");
    if (!isNegative)
        scan::skipPrefix(cell, "+");
    const std::string digits = takeMarkedDigits(cell);
    const std::string_view exponent = cell.substr(0, exponentLength(cell));
    NumberCell number{.suffix = cell.substr(exponent.size())};
    if (digits.empty() || !isUnitText(scan::trimmed(number.suffix)))
        return std::nullopt;
    const std::optional<std::string> plain = withPlainMarks(digits, decimalMark, number);
    const std::optional<double> value = plain ? scan::number<double>(*plain + std::string(exponent)) : std::nullopt;
    if (!value || !std::isfinite(*value))
        return std::nullopt;
    number.value = isNegative ? -*value : *value;
    return number;
}

} // namespace hws
