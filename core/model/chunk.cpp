#include "core/model/chunk.h"

#include "core/model/chunk_scaler.h"

#include <QtEndian>

#include <bit>
#include <cmath>
#include <cstring>
#include <limits>
#include <vector>

namespace hws {
namespace {

std::int64_t integerAt(const Chunk::Frame& frame, const std::uint8_t* codes, size_t place)
{
    const size_t bit = place * frame.width;
    const std::uint64_t code = qFromLittleEndian<quint64>(codes + bit / 8) >> (bit % 8) & ((1ULL << frame.width) - 1);
    return frame.base + std::int64_t{frame.slope} * std::int64_t(place) + std::int64_t(code);
}

/// Four at a time, since the divisions take longer than all the rest.
[[gnu::always_inline]] inline void unpack(const Chunk::Frame& frame, const std::uint8_t* codes, size_t start,
                                          double step, double divisor, std::span<double> values)
{
    using Four [[gnu::vector_size(4 * sizeof(double))]] = double;
    using FourCodes [[gnu::vector_size(4 * sizeof(double))]] = std::uint64_t;
    const size_t width = frame.width;
    const auto wordAt = [codes](size_t bit) -> std::uint64_t {
        return qFromLittleEndian<quint64>(codes + bit / 8) >> (bit % 8);
    };
    Four line = (Four{0, 1, 2, 3} + double(start)) * double(frame.slope) + double(frame.base);
    size_t place = 0;
    for (size_t bit = start * width; place + 4 <= values.size(); place += 4, bit += 4 * width) {
        constexpr size_t mostBitsAtOnce = 56;
        const FourCodes words =
            4 * width <= mostBitsAtOnce
                ? (FourCodes{} + wordAt(bit)) >> (FourCodes{0, 1, 2, 3} * width)
                : FourCodes{wordAt(bit), wordAt(bit + width), wordAt(bit + 2 * width), wordAt(bit + 3 * width)};
        // A code in the mantissa of 2^52 needs no conversion.
        const Four own =
            Four((words & ((std::uint64_t{1} << width) - 1)) | std::bit_cast<std::uint64_t>(0x1p52)) - 0x1p52;
        const Four four = (line + own) * step / divisor;
        std::memcpy(values.data() + place, &four, sizeof(four));
        line += 4 * double(frame.slope);
    }
    for (; place < values.size(); ++place)
        values[place] = double(integerAt(frame, codes, start + place)) * step / divisor;
}

#if defined(__x86_64__)
[[gnu::target("avx2,bmi2")]] void unpackWithAvx2(const Chunk::Frame& frame, const std::uint8_t* codes, size_t start,
                                                 double step, double divisor, std::span<double> values)
{
    unpack(frame, codes, start, step, divisor, values);
}
#endif

void unpackFrame(const Chunk::Frame& frame, const std::uint8_t* codes, size_t start, double step, double divisor,
                 std::span<double> values)
{
#if defined(__x86_64__)
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2"))
        return unpackWithAvx2(frame, codes, start, step, divisor, values);
#endif
    unpack(frame, codes, start, step, divisor, values);
}

} // namespace

Chunk::Chunk(std::span<const double> values)
    : m_first(values.front())
    , m_last(values.back())
    , m_extremes{std::numeric_limits<double>::infinity(), -std::numeric_limits<double>::infinity()}
    , m_size(std::uint16_t(values.size()))
{
    const std::span<const std::byte> bytes = std::as_bytes(values);
    const bool isConstant =
        std::memcmp(bytes.data(), bytes.data() + sizeof(double), bytes.size() - sizeof(double)) == 0;
    if (!isConstant && ChunkScaler::scale(values, *this))
        return;
    for (const double value : isConstant ? values.first(1) : values) {
        m_hasGaps |= std::isnan(value);
        m_extremes = m_extremes.united({value, value});
    }
    if (!isConstant) {
        m_form = Form::Plain;
        keep(bytes);
    }
}

void Chunk::keep(std::span<const std::byte> bytes)
{
    auto copy = std::make_shared_for_overwrite<std::uint8_t[]>(bytes.size()); // NOLINT(modernize-avoid-c-arrays)
    std::memcpy(copy.get(), bytes.data(), bytes.size());
    m_bytes = std::move(copy);
}

double Chunk::operator[](size_t index) const
{
    double value = m_first;
    if (m_form == Form::Plain) {
        std::memcpy(&value, m_bytes.get() + index * sizeof(double), sizeof(double));
    } else if (m_form == Form::Scaled) {
        const Frame own = frame(index / frameLength);
        value = isGap(index) ? std::numeric_limits<double>::quiet_NaN()
                             : double(integerAt(own, m_bytes.get() + codesStart() + own.offset, index % frameLength)) *
                                   m_step / m_divisor;
    }
    return value;
}

void Chunk::decode(size_t first, std::span<double> values) const
{
    if (m_form == Form::Constant) {
        std::ranges::fill(values, m_first);
        return;
    }
    if (m_form == Form::Plain) {
        std::memcpy(values.data(), m_bytes.get() + first * sizeof(double), values.size_bytes());
        return;
    }
    for (size_t done = 0; done < values.size();) {
        const Frame own = frame((first + done) / frameLength);
        const std::uint8_t* codes = m_bytes.get() + codesStart() + own.offset;
        const size_t start = (first + done) % frameLength;
        const size_t count = std::min(frameLength - start, values.size() - done);
        unpackFrame(own, codes, start, m_step, m_divisor, values.subspan(done, count));
        done += count;
    }
    for (size_t index = 0; m_hasGaps && index < values.size(); ++index)
        values[index] = isGap(first + index) ? std::numeric_limits<double>::quiet_NaN() : values[index];
}

Chunk Chunk::dividedBy(double divisor) const
{
    if (m_form == Form::Plain || m_divisor != 1) {
        std::vector<double> values(m_size);
        decode(0, values);
        for (double& value : values)
            value /= divisor;
        return Chunk(values);
    }
    Chunk divided = *this;
    divided.m_divisor = m_form == Form::Scaled ? divisor : 1;
    divided.m_first /= divisor;
    divided.m_last /= divisor;
    divided.m_extremes = {m_extremes.low / divisor, m_extremes.high / divisor};
    return divided;
}

Chunk::Frame Chunk::frame(size_t index) const
{
    Frame result;
    std::memcpy(&result, m_bytes.get() + index * sizeof(Frame), sizeof(Frame));
    return result;
}

std::span<const std::uint8_t> Chunk::codes(size_t frameIndex) const
{
    const Frame own = frame(frameIndex);
    const size_t count = std::min(frameLength, m_size - frameIndex * frameLength);
    return {m_bytes.get() + codesStart() + own.offset, (count * own.width + 7) / 8};
}

std::span<const std::uint8_t> Chunk::gapBits() const
{
    return {m_bytes.get() + frameCount() * sizeof(Frame), m_hasGaps ? (size_t{m_size} + 7) / 8 : 0};
}

} // namespace hws
