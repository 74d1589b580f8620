#include "core/model/chunk_scaler.h"

#include <QtEndian>

#include <bit>
#include <cmath>
#include <cstring>
#include <limits>
#include <numeric>

namespace hws {
namespace {

// The integers are held in doubles, for which every processor has vector instructions. Only what is inlined into
// runWithAvx2() gets the wide ones.
constexpr size_t lanes = 4;
using Doubles [[gnu::vector_size(lanes * sizeof(double))]] = double;
using DoubleBits [[gnu::vector_size(lanes * sizeof(double))]] = std::int64_t;

/// Leaves room for a code within one word, and within the 53 bits that JavaScript holds exactly.
constexpr double largestScaled = 0x1p50;
/// Adding it rounds to a whole number.
constexpr double rounder = 0x1.8p52;
/// Decimals as files spell them, and 2^30 for bytes that became GiB.
constexpr std::array divisors{1.0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 0x1p30, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12};

/// Whether each of the whole numbers nearest to value × factor gives its value back, by `times` ÷ `over`.
[[gnu::always_inline]] inline bool roundsExactly(std::span<const double> values, double factor, double times,
                                                 double over, double* integers)
{
    DoubleBits faults{};
    const auto roundFour = [&](const double* four, double* rounded) __attribute__((always_inline)) {
        Doubles given;
        std::memcpy(&given, four, sizeof(given));
        const Doubles whole = (given * factor + rounder) - rounder;
        const Doubles back = over == 1 ? whole * times : whole / over;
        faults |= (DoubleBits(back) ^ DoubleBits(given)) | ~(whole * whole <= largestScaled * largestScaled);
        std::memcpy(rounded, &whole, sizeof(whole));
    };
    size_t index = 0;
    for (; index + lanes <= values.size(); index += lanes)
        roundFour(values.data() + index, integers + index);
    if (index < values.size()) {
        std::array<double, lanes> rest{};
        std::ranges::copy(values.subspan(index), rest.begin());
        roundFour(rest.data(), integers + index);
    }
    return (faults[0] | faults[1] | faults[2] | faults[3]) == 0;
}

/// Of each integer less slope × its place.
[[gnu::always_inline]] inline Range boundsAround(std::span<const double> integers, double slope)
{
    Range bounds{integers[0], integers[0]};
    Doubles low = Doubles{} + integers[0];
    Doubles high = low;
    Doubles line = Doubles{0, 1, 2, 3} * slope;
    size_t place = 0;
    // Two vectors at a time halve the chain of comparisons that each waits for the last.
    for (; place + 2 * lanes <= integers.size(); place += 2 * lanes, line += 2 * lanes * slope) {
        Doubles one;
        Doubles other;
        std::memcpy(&one, integers.data() + place, sizeof(one));
        std::memcpy(&other, integers.data() + place + lanes, sizeof(other));
        one -= line;
        other -= line + lanes * slope;
        const Doubles lower = one < other ? one : other;
        const Doubles higher = one > other ? one : other;
        low = lower < low ? lower : low;
        high = higher > high ? higher : high;
    }
    for (size_t lane = 0; lane < lanes; ++lane)
        bounds = bounds.united({low[lane], high[lane]});
    for (; place < integers.size(); ++place)
        bounds = bounds.united({integers[place] - slope * double(place), integers[place] - slope * double(place)});
    return bounds;
}

/// Returns how many bytes. It writes up to a word past them.
[[gnu::always_inline]] inline size_t packCodes(const double* integers, size_t count, const Chunk::Frame& frame,
                                               std::uint8_t* bytes)
{
    std::array<std::uint64_t, Chunk::frameLength> codes; // NOLINT(*-member-init)
    Doubles line = Doubles{0, 1, 2, 3} * double(frame.slope) + double(frame.base);
    for (size_t place = 0; place < count; place += lanes, line += lanes * double(frame.slope)) {
        Doubles four;
        std::memcpy(&four, integers + place, sizeof(four));
        const DoubleBits whole = DoubleBits((four - line) + 0x1p52) & ((std::int64_t{1} << frame.width) - 1);
        std::memcpy(codes.data() + place, &whole, sizeof(whole));
    }
    // Every group of codes stores a whole word, and the next overwrites the part that was not yet complete.
    const unsigned width = frame.width;
    std::uint64_t pending = 0;
    unsigned pendingBits = 0;
    const auto put = [&](std::uint64_t bits, unsigned length) {
        pending |= bits << pendingBits;
        pendingBits += length;
        qToLittleEndian<quint64>(pending, bytes);
        bytes += pendingBits / 8;
        pending >>= pendingBits / 8 * 8;
        pendingBits %= 8;
    };
    constexpr unsigned mostBitsAtOnce = 56;
    size_t place = 0;
    for (; 4 * width <= mostBitsAtOnce && place < count; place += 4)
        put(codes[place] | codes[place + 1] << width | (codes[place + 2] | codes[place + 3] << width) << (2 * width),
            4 * width);
    for (; 2 * width <= mostBitsAtOnce && place < count; place += 2)
        put(codes[place] | codes[place + 1] << width, 2 * width);
    for (; place < count; ++place)
        put(codes[place], width);
    return (count * width + 7) / 8;
}

} // namespace

[[gnu::always_inline]] inline bool ChunkScaler::findDivisor(std::span<const double> values, Chunk& chunk)
{
    const std::array<double, lanes> probes{values[values.size() / 4], values[values.size() / 2],
                                           values[values.size() * 3 / 4], values.back()};
    for (const double divisor : divisors) {
        chunk.m_divisor = divisor;
        if (roundsExactly(probes, divisor, 1, divisor, m_integers.data()) &&
            roundsExactly(values, divisor, 1, divisor, m_integers.data()))
            return true;
    }
    return false;
}

/// A gap repeats the value before it. False where there is none, or one has bits of its own.
bool ChunkScaler::fillGaps(std::span<const double> values)
{
    const auto gapPattern = std::bit_cast<std::uint64_t>(std::numeric_limits<double>::quiet_NaN());
    const auto firstValue = std::ranges::find_if(values, [](double value) { return !std::isnan(value); });
    double last = firstValue == values.end() ? values.front() : *firstValue;
    bool hasGap = false;
    m_gapBits = {};
    for (size_t index = 0; index < values.size(); ++index) {
        const bool isGap = std::bit_cast<std::uint64_t>(values[index]) == gapPattern;
        m_spare[index] = last = isGap ? last : values[index];
        m_gapBits[index / 8] |= std::uint8_t(unsigned{isGap} << (index % 8));
        hasGap |= isGap;
    }
    return hasGap;
}

/// Memory sizes are multiples of a page and clocks of a step, so a common factor often shortens the codes.
[[gnu::always_inline]] inline void ChunkScaler::divideByCommonStep(size_t count, Chunk& chunk)
{
    constexpr size_t probes = 16;
    std::int64_t step = 0;
    for (size_t index = count / probes / 2; index < count && step != 1; index += count / probes + 1)
        step = std::gcd(step, std::int64_t(m_integers[index]));
    if (step > 1 && roundsExactly({m_integers.data(), count}, 1 / double(step), double(step), 1, m_spare.data())) {
        chunk.m_step = double(step);
        m_integers = m_spare;
    }
}

[[gnu::always_inline]] inline void ChunkScaler::pack(size_t count, Chunk& chunk)
{
    const size_t gapBytes = chunk.m_hasGaps ? (count + 7) / 8 : 0;
    const size_t codesStart = chunk.frameCount() * sizeof(Chunk::Frame) + gapBytes;
    std::memcpy(m_packed.data() + codesStart - gapBytes, m_gapBits.data(), gapBytes);
    const auto widthOf = [](Range bounds) {
        return std::uint8_t(std::bit_width(std::uint64_t(std::int64_t(bounds.span()))));
    };
    Range extremes{m_integers[0], m_integers[0]};
    size_t filled = 0;
    for (size_t first = 0; first < count; first += Chunk::frameLength) {
        const std::span<const double> integers(m_integers.data() + first, std::min(Chunk::frameLength, count - first));
        const Range level = boundsAround(integers, 0);
        extremes = extremes.united(level);
        Chunk::Frame frame{std::int64_t(level.low), 0, std::uint16_t(filled), widthOf(level)};
        const double rise = integers.back() - integers.front();
        const double slope = (rise / double(std::max<size_t>(integers.size() - 1, 1)) + rounder) - rounder;
        if (slope != 0 && std::abs(rise) > 0.9 * level.span() &&
            std::abs(slope) <= std::numeric_limits<std::int32_t>::max()) {
            if (const Range sloped = boundsAround(integers, slope); widthOf(sloped) < frame.width)
                frame = {std::int64_t(sloped.low), std::int32_t(slope), frame.offset, widthOf(sloped)};
        }
        std::memcpy(m_packed.data() + first / Chunk::frameLength * sizeof(frame), &frame, sizeof(frame));
        if (frame.width > 0)
            filled += packCodes(integers.data(), integers.size(), frame, m_packed.data() + codesStart + filled);
    }
    std::fill_n(m_packed.data() + codesStart + filled, sizeof(quint64), 0);
    chunk.m_form = Chunk::Form::Scaled;
    chunk.m_extremes = {extremes.low * chunk.m_step / chunk.m_divisor, extremes.high * chunk.m_step / chunk.m_divisor};
    chunk.keep(std::as_bytes(std::span(m_packed).first(codesStart + filled + sizeof(quint64))));
}

[[gnu::always_inline]] inline bool ChunkScaler::run(std::span<const double> values, Chunk& chunk)
{
    if (!findDivisor(values, chunk)) {
        if (!fillGaps(values) || !findDivisor({m_spare.data(), values.size()}, chunk))
            return false;
        chunk.m_hasGaps = true;
    }
    divideByCommonStep(values.size(), chunk);
    pack(values.size(), chunk);
    return true;
}

bool ChunkScaler::scale(std::span<const double> values, Chunk& chunk)
{
    ChunkScaler scaler; // NOLINT(*-member-init)
#if defined(__x86_64__)
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2"))
        return scaler.runWithAvx2(values, chunk);
#endif
    return scaler.run(values, chunk);
}

#if defined(__x86_64__)
[[gnu::target("avx2,bmi2")]] bool ChunkScaler::runWithAvx2(std::span<const double> values, Chunk& chunk)
{
    return run(values, chunk);
}
#endif

} // namespace hws
