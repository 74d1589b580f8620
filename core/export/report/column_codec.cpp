#include "core/export/report/column_codec.h"

#include <QtEndian>

#include <array>
#include <bit>
#include <cmath>
#include <numeric>
#include <span>

namespace hws {
namespace {

using Integers = std::vector<qint64>;

enum class ColumnKind : char { Scaled, Bits };

constexpr size_t frameLength = 128;
constexpr unsigned deltaFlag = 0x80;
/// Leaves room for differences of differences within the 53 bits that JavaScript holds exactly.
constexpr double largestScaled = 0x1p50;
/// Decimals as files spell them, and 2^30 for bytes that became GiB.
constexpr std::array divisors{1.0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 0x1p30, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12};

void appendUnsigned(QByteArray& bytes, quint64 number)
{
    for (; number >= 0x80; number >>= 7U)
        bytes.append(static_cast<char>(number | 0x80U));
    bytes.append(static_cast<char>(number));
}

void appendSigned(QByteArray& bytes, qint64 number)
{
    appendUnsigned(bytes, static_cast<quint64>(number < 0 ? (-2 * number) - 1 : 2 * number));
}

struct FrameBounds {
    qint64 base = 0;
    unsigned width = 0;
};

FrameBounds boundsOf(std::span<const qint64> frame)
{
    qint64 low = frame.front();
    qint64 high = low;
    for (const qint64 number : frame) {
        low = std::min(low, number);
        high = std::max(high, number);
    }
    return {low, static_cast<unsigned>(std::bit_width(static_cast<quint64>(high - low)))};
}

void appendFrame(QByteArray& bytes, std::span<const qint64> frame, FrameBounds bounds, unsigned flags)
{
    bytes.append(static_cast<char>(bounds.width | flags));
    appendSigned(bytes, bounds.base);
    if (bounds.width == 0)
        return;

    // Every number stores a whole word, and the next one overwrites the part that was not yet complete.
    std::array<char, (frameLength + 1) * sizeof(quint64)> packed{};
    size_t filled = 0;
    quint64 pending = 0;
    unsigned pendingBits = 0;
    for (const qint64 number : frame) {
        pending |= static_cast<quint64>(number - bounds.base) << pendingBits;
        pendingBits += bounds.width;
        qToLittleEndian(pending, packed.data() + filled);
        filled += pendingBits / 8;
        pending >>= pendingBits / 8 * 8;
        pendingBits %= 8;
    }
    bytes.append(packed.data(), static_cast<qsizetype>(filled) + (pendingBits > 0 ? 1 : 0));
}

/// Noise packs best as it is, and clocks and counters as differences, so each frame chooses.
void appendIntegers(QByteArray& bytes, std::span<const qint64> numbers)
{
    std::array<qint64, frameLength> buffer{};
    for (size_t first = 0; first < numbers.size(); first += frameLength) {
        const auto frame = numbers.subspan(first, std::min(frameLength, numbers.size() - first));
        const std::span deltas(buffer.data(), frame.size());
        std::adjacent_difference(frame.begin(), frame.end(), deltas.begin());
        deltas.front() -= first > 0 ? numbers[first - 1] : 0;

        const FrameBounds plainBounds = boundsOf(frame);
        const FrameBounds deltaBounds = boundsOf(deltas);
        if (deltaBounds.width < plainBounds.width)
            appendFrame(bytes, deltas, deltaBounds, deltaFlag);
        else
            appendFrame(bytes, frame, plainBounds, 0);
    }
}

/// Fails unless dividing each integer gives its value back exactly. A gap repeats the integer before it.
bool scaleExactly(const Values& values, double divisor, Integers& integers)
{
    qint64 integer = 0;
    for (size_t index = 0; index < values.size(); ++index) {
        if (!std::isnan(values[index])) {
            const double scaled = values[index] * divisor;
            if (std::abs(scaled) > largestScaled)
                return false;
            integer = static_cast<qint64>(scaled + std::copysign(0.5, scaled));
            if (static_cast<double>(integer) / divisor != values[index])
                return false;
        }
        integers[index] = integer;
    }
    return true;
}

/// Memory comes in pages, and clocks in steps.
qint64 divideByCommonStep(Integers& integers)
{
    qint64 step = 0;
    qint64 previous = 0;
    for (const qint64 integer : integers) {
        if (integer != previous && (step == 0 || integer % step != 0))
            step = std::gcd(step, integer);
        if (step == 1)
            break;
        previous = integer;
    }
    if (step <= 1)
        return 1;
    for (qint64& integer : integers)
        integer = static_cast<qint64>(static_cast<double>(integer) / static_cast<double>(step));
    return step;
}

/// The indices at which gaps begin and end, by turns.
Integers gapEdges(const Values& values)
{
    Integers edges;
    for (size_t index = 0; index < values.size(); ++index) {
        if (std::isnan(values[index]) != (edges.size() % 2 == 1))
            edges.push_back(static_cast<qint64>(index));
    }
    return edges;
}

void appendScaled(QByteArray& bytes, const Values& values, double divisor, Integers& integers)
{
    bytes.append(static_cast<char>(ColumnKind::Scaled));
    appendUnsigned(bytes, static_cast<quint64>(divisor));
    appendUnsigned(bytes, static_cast<quint64>(divideByCommonStep(integers)));
    appendIntegers(bytes, integers);
    const Integers edges = gapEdges(values);
    appendUnsigned(bytes, edges.size());
    appendIntegers(bytes, edges);
}

void appendBits(QByteArray& bytes, const Values& values, Integers& halves)
{
    bytes.append(static_cast<char>(ColumnKind::Bits));
    for (const unsigned shift : {32U, 0U}) {
        for (size_t index = 0; index < values.size(); ++index)
            halves[index] = static_cast<quint32>(std::bit_cast<quint64>(values[index]) >> shift);
        appendIntegers(bytes, halves);
    }
}

} // namespace

QByteArray encodeColumn(const Values& values)
{
    QByteArray bytes;
    appendUnsigned(bytes, values.size());
    Integers integers(values.size());
    for (const double divisor : divisors) {
        if (scaleExactly(values, divisor, integers)) {
            appendScaled(bytes, values, divisor, integers);
            return bytes;
        }
    }
    appendBits(bytes, values, integers);
    return bytes;
}

} // namespace hws
