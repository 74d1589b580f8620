#pragma once

#include "core/model/range.h"

#include <cstdint>
#include <memory>
#include <span>

namespace hws {

/// Up to 1,024 numbers, kept bit for bit in the smallest of three forms. It never changes, and copies share its memory.
class Chunk
{
public:
    static constexpr size_t capacity = 1024;
    static constexpr size_t frameLength = 128;

    enum class Form : std::uint8_t { Constant, Scaled, Plain };

    /// The integer at place `i` of a frame is base + slope × i + its code. Times and counters lie close to a line, so
    /// their codes are short, and yet any one of them is read without those before it.
    struct Frame {
        std::int64_t base = 0;
        std::int32_t slope = 0;
        /// In bytes, from the chunk's first code.
        std::uint16_t offset = 0;
        /// Of each code, in bits.
        std::uint8_t width = 0;
    };

    /// `values` is not empty.
    explicit Chunk(std::span<const double> values);

    size_t size() const { return m_size; }
    double first() const { return m_first; }
    double last() const { return m_last; }
    /// Of what is no gap; its span is negative where all is.
    Range extremes() const { return m_extremes; }
    bool hasGaps() const { return m_hasGaps; }
    Form form() const { return m_form; }

    double operator[](size_t index) const;
    void decode(size_t first, std::span<double> values) const;
    /// By a whole number. A chunk of whole numbers keeps its codes.
    Chunk dividedBy(double divisor) const;

    // The parts of the scaled form, in which a value is its integer × step ÷ divisor.
    double step() const { return m_step; }
    double divisor() const { return m_divisor; }
    size_t frameCount() const { return (m_size + frameLength - 1) / frameLength; }
    Frame frame(size_t index) const;
    /// Packed from the lowest bit.
    std::span<const std::uint8_t> codes(size_t frameIndex) const;
    /// A bit for each value, the lowest first; empty without gaps.
    std::span<const std::uint8_t> gapBits() const;

private:
    friend class ChunkScaler;

    void keep(std::span<const std::byte> bytes);
    bool isGap(size_t index) const { return m_hasGaps && (gapBits()[index / 8] >> (index % 8) & 1U) != 0; }
    size_t codesStart() const { return frameCount() * sizeof(Frame) + gapBits().size(); }

    double m_first = 0;
    double m_last = 0;
    Range m_extremes;
    double m_step = 1;
    double m_divisor = 1;
    /// The doubles; or the frames, the gap bits and the codes. Codes are read by the word, so one more follows them.
    std::shared_ptr<const std::uint8_t[]> m_bytes; // NOLINT(modernize-avoid-c-arrays)
    std::uint16_t m_size = 0;
    Form m_form = Form::Constant;
    bool m_hasGaps = false;
};

} // namespace hws
