#include "core/readers/hws/number_list.h"

#include "core/readers/hws/lines.h"

#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstring>
#include <limits>
#include <memory>

#ifdef __SSE2__
#include <emmintrin.h>
#endif
#ifdef __linux__
#include <sys/mman.h>
#endif

namespace hws {
namespace {

// Finding the commas first tells each number's length before it is read. Numbers then convert without a branch on their
// digits, and the processor works on several at once.

constexpr size_t commaBlockSize = 64;
constexpr size_t wordSize = sizeof(std::uint64_t);
constexpr size_t longestShortDecimal = 2 * wordSize;

/// A bit for each comma of a whole block.
std::uint64_t commaBits(const char* block)
{
    std::uint64_t bits = 0;
#ifdef __SSE2__
    for (size_t offset = 0; offset < commaBlockSize; offset += sizeof(__m128i)) {
        const __m128i bytes = _mm_loadu_si128(reinterpret_cast<const __m128i*>(block + offset));
        bits |= static_cast<std::uint64_t>(_mm_movemask_epi8(_mm_cmpeq_epi8(bytes, _mm_set1_epi8(',')))) << offset;
    }
#else
    for (size_t offset = 0; offset < commaBlockSize; ++offset)
        bits |= static_cast<std::uint64_t>(block[offset] == ',') << offset;
#endif
    return bits;
}

/// The same for the block at `offset`, however short. The end of the text counts as a comma.
std::uint64_t itemEnds(std::string_view text, size_t offset)
{
    if (text.size() - offset >= commaBlockSize)
        return commaBits(text.data() + offset);
    std::array<char, commaBlockSize> tail{};
    tail[text.copy(tail.data(), tail.size(), offset)] = ',';
    return commaBits(tail.data());
}

/// Counting first gives a list its exact memory, which decides how large a job fits.
Values roomForItems(std::string_view items)
{
    size_t count = 0;
    for (size_t offset = 0; offset <= items.size(); offset += commaBlockSize)
        count += static_cast<size_t>(std::popcount(itemEnds(items, offset)));
    Values values;
    values.reserve(count);
#ifdef MADV_POPULATE_WRITE
    // One request for all the pages costs half as much as a fault for each. Where it fails, they fault as usual.
    constexpr size_t pageSize = 4096;
    void* pages = values.data();
    size_t bytes = count * sizeof(double);
    if (std::align(pageSize, 4 * pageSize, pages, bytes))
        madvise(pages, bytes - bytes % pageSize, MADV_POPULATE_WRITE);
#endif
    values.resize(count);
    return values;
}

struct Digits {
    std::uint64_t value = 0;
    bool hasPoint = false;
    size_t decimals = 0;
    bool isValid = true;
};

/// Reads the 1 to 8 characters before `end`, as digits with at most one point. It looks at all 8.
[[gnu::always_inline]] inline Digits readDigits(const char* end, size_t length)
{
    constexpr std::uint64_t eachByte = 0x0101010101010101;
    std::uint64_t word = 0;
    std::memcpy(&word, end - wordSize, wordSize);
    word = (word ^ (eachByte * '0')) & (~std::uint64_t{0} << (8 * (wordSize - length)));

    Digits digits;
    // The top bit of each byte above 9.
    if (const std::uint64_t others = ((word + eachByte * 0x76) | word) & (eachByte * 0x80); others != 0) {
        const std::uint64_t pointByte = others >> 7U;
        digits.isValid = (others & (others - 1)) == 0 && (word & (pointByte * 0xFF)) == pointByte * ('.' ^ '0');
        digits.hasPoint = true;
        digits.decimals = static_cast<size_t>(std::countl_zero(others)) / 8;
        word = ((word & (pointByte - 1)) << 8U) | (word & ~((pointByte << 8U) - 1));
    }
    // Neighbouring digits join into pairs, the pairs into fours, and those into the whole.
    word = (word * 10 + (word >> 8U)) & 0x00FF00FF00FF00FF;
    word = (word * 100 + (word >> 16U)) & 0x0000FFFF0000FFFF;
    digits.value = (word * 10000 + (word >> 32U)) & 0xFFFFFFFF;
    return digits;
}

/// Reads an unsigned decimal that ends at `end`, before which `longestShortDecimal` bytes must be readable. Digits and
/// power of ten are both exact as doubles, so their quotient is rounded just as from_chars rounds.
[[gnu::always_inline]] inline bool readShortDecimal(const char* end, size_t length, double& value)
{
    static constexpr std::array<double, longestShortDecimal> powersOfTen{1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                                         1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    if (length == 1) {
        value = end[-1] - '0';
        return end[-1] >= '0' && end[-1] <= '9';
    }
    if (std::endian::native != std::endian::little || length == 0 || length > longestShortDecimal)
        return false;
    Digits digits = readDigits(end, std::min(length, wordSize));
    if (length > wordSize) {
        const Digits front = readDigits(end - wordSize, length - wordSize);
        digits.value += front.value * (digits.hasPoint ? 10'000'000 : 100'000'000);
        digits.isValid &= front.isValid && !(front.hasPoint && digits.hasPoint) && digits.value <= (1ULL << 53U);
        digits.decimals = front.hasPoint ? front.decimals + wordSize : digits.decimals;
    }
    value = static_cast<double>(static_cast<std::int64_t>(digits.value));
    if (digits.decimals > 0)
        value /= powersOfTen[digits.decimals];
    return digits.isValid;
}

[[gnu::noinline]] bool readAnyNumber(std::string_view item, double& value)
{
    const auto [end, error] = std::from_chars(item.data(), item.data() + item.size(), value);
    if (error == std::errc() && end == item.data() + item.size() && std::isfinite(value))
        return true;
    const std::optional<double> number = parseNumber(yaml_lines::trimmed(item));
    value = number.value_or(0);
    return number.has_value();
}

} // namespace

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
    if (!parseNumber(yaml_lines::trimmed(items.substr(0, items.find(',')))))
        return std::nullopt;
    Values values = roomForItems(items);
    double* next = values.data();
    size_t start = 0;
    for (size_t offset = 0; offset <= items.size(); offset += commaBlockSize) {
        for (std::uint64_t ends = itemEnds(items, offset); ends != 0; ends &= ends - 1, ++next) {
            const size_t end = offset + static_cast<size_t>(std::countr_zero(ends));
            const size_t first = start + (start < end && items[start] == ' ' ? 1 : 0);
            const bool isShort = end >= longestShortDecimal && readShortDecimal(items.data() + end, end - first, *next);
            if (!isShort && !readAnyNumber(items.substr(first, end - first), *next))
                return std::nullopt;
            start = end + 1;
        }
    }
    return values;
}

} // namespace hws
