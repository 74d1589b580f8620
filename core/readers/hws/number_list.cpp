#include "core/readers/hws/number_list.h"

#include "core/readers/hws/lines.h"
#include "core/readers/hws/short_decimal.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <fast_float/fast_float.h>
#include <limits>
#include <utility>

#ifdef __SSE2__
#include <emmintrin.h>
#endif
namespace hws {
namespace {

// Finding the commas first tells each number's length before it is read. Numbers then convert without a branch on their
// digits, and several at once.

constexpr size_t commaBlockSize = 64;
/// The commas of this much text are found in one go. It stays in the fastest cache until its numbers are read.
constexpr size_t stretchSize = 64 * commaBlockSize;
using CommaOffsets = std::array<std::uint32_t, stretchSize>;

/// A bit for each comma of a whole block.
std::uint64_t commaBits(const char* block)
{
    std::uint64_t bits = 0;
#ifdef __SSE2__
#pragma GCC unroll 4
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

using FourOffsets [[gnu::vector_size(4 * sizeof(std::uint32_t))]] = std::uint32_t;

/// For each pattern of commas in eight bytes. With more than four, some item is empty, and the list is refused anyway.
struct CommaPatterns {
    std::array<std::array<std::uint32_t, 4>, 256> offsets{};
    std::array<std::uint8_t, 256> counts{};
};

constexpr CommaPatterns commaPatterns = [] {
    CommaPatterns patterns;
    for (unsigned pattern = 0; pattern < patterns.counts.size(); ++pattern) {
        for (unsigned bits = pattern; bits != 0 && patterns.counts[pattern] < 4; bits &= bits - 1)
            patterns.offsets[pattern][patterns.counts[pattern]++] = std::uint32_t(std::countr_zero(bits));
    }
    return patterns;
}();

/// The commas in the first `stretchSize` bytes, or else the next one. The end of the text counts as one.
std::span<const std::uint32_t> findCommas(std::string_view text, CommaOffsets& commas)
{
    const size_t size = std::min(text.size(), stretchSize);
    size_t count = 0;
    std::uint32_t offset = 0;
    for (FourOffsets base{}; offset + commaBlockSize <= size; offset += commaBlockSize) {
        std::uint64_t bits = commaBits(text.data() + offset);
#pragma GCC unroll 8
        for (size_t byte = 0; byte < sizeof(bits); ++byte, bits >>= 8U, base += 8) {
            const FourOffsets four = std::bit_cast<FourOffsets>(commaPatterns.offsets[bits & 0xFFU]) + base;
            std::memcpy(commas.data() + count, &four, sizeof(four));
            count += commaPatterns.counts[bits & 0xFFU];
        }
    }
    for (; (offset < stretchSize || count == 0) && offset <= text.size(); ++offset) {
        if (offset == text.size() || text[offset] == ',')
            commas[count++] = offset;
    }
    return {commas.data(), count};
}

[[gnu::noinline]] bool readAnyNumber(std::string_view item, double& value)
{
    const auto [end, error] = fast_float::from_chars(item.data(), item.data() + item.size(), value);
    if (error == std::errc() && end == item.data() + item.size() && std::isfinite(value))
        return true;
    const std::optional<double> number = parseNumber(yaml_lines::trimmed(item));
    value = number.value_or(0);
    return number.has_value();
}

bool readItem(std::string_view items, size_t start, size_t end, double& value)
{
    const size_t first = start + (start < end && items[start] == ' ' ? 1 : 0);
    return (end >= short_decimal::window && short_decimal::readOne(items.data() + end, end - first, value)) ||
           readAnyNumber(items.substr(first, end - first), value);
}

/// Reads the items between neighbours of `commas`, which count from `offset`.
bool readItemsBetween(std::string_view items, size_t offset, std::span<const std::uint32_t> commas, double* values)
{
    // Numbers that the fast path cannot read, such as long or negative ones, usually come many in a row.
    constexpr size_t itemsReadSingly = 16;
    const size_t count = commas.size() - 1;
    for (size_t item = 0; item < count;) {
        if (offset + commas[item] >= short_decimal::window)
            item += short_decimal::readInFours(items.data() + offset, commas.subspan(item), values + item);
        for (const size_t stop = std::min(count, item + itemsReadSingly); item < stop; ++item) {
            if (!readItem(items, offset + commas[item] + 1, offset + commas[item + 1], values[item]))
                return false;
        }
    }
    return true;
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
    const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), value);
    if (text.starts_with('-') || error == std::errc::invalid_argument || end != text.data() + text.size())
        return std::nullopt;
    if (error != std::errc() || !std::isfinite(value))
        return gap;
    return isNegative ? -value : value;
}

size_t countRepeats(std::string_view items, size_t start, size_t length)
{
    const size_t most = (items.size() - std::min(start, items.size())) / length;
    size_t count = 0;
    // The stride grows while the repeats go on, and starts afresh where they end within it.
    for (size_t stride = 1; count < most;) {
        stride = std::min(stride, most - count);
        const char* next = items.data() + start + count * length;
        if (std::memcmp(next, next - length, stride * length) == 0)
            count += std::exchange(stride, 4 * stride);
        else if (std::exchange(stride, 1) == 1)
            break;
    }
    return count;
}

std::optional<Column> parseNumberList(std::string_view items)
{
    Column::Builder column;
    CommaOffsets offsets; // NOLINT(*-member-init)
    for (size_t start = 0; start <= items.size();) {
        const std::span<const std::uint32_t> commas = findCommas(items.substr(start), offsets);
        double last = 0;
        if (!readItem(items, start, start + commas.front(), last))
            return std::nullopt;
        column.add(last);
        for (std::span<const std::uint32_t> rest = commas; rest.size() > 1;) {
            const size_t count = std::min(rest.size() - 1, column.room().size());
            if (!readItemsBetween(items, start, rest.first(count + 1), column.room().data()))
                return std::nullopt;
            last = column.room()[count - 1];
            column.advance(count);
            rest = rest.subspan(count);
        }
        const size_t lastLength = commas.size() > 1 ? commas.back() - commas[commas.size() - 2] : commas.back() + 1;
        start += commas.back() + 1;
        const size_t repeats = countRepeats(items, start, lastLength);
        column.add(last, repeats);
        start += repeats * lastLength;
    }
    return column.finish();
}

} // namespace hws
