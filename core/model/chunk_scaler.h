#pragma once

#include "core/model/chunk.h"

#include <array>

namespace hws {

/// Finds the integers that a file's decimals were, and packs them.
class ChunkScaler
{
public:
    /// Fills in the chunk, unless the scaled form would lose a bit of any value.
    static bool scale(std::span<const double> values, Chunk& chunk);

private:
    bool run(std::span<const double> values, Chunk& chunk);
    bool runWithAvx2(std::span<const double> values, Chunk& chunk);
    bool findDivisor(std::span<const double> values, Chunk& chunk);
    bool fillGaps(std::span<const double> values);
    void divideByCommonStep(size_t count, Chunk& chunk);
    void pack(size_t count, Chunk& chunk);

    // None is cleared, which would cost a fifth of the work.
    std::array<double, Chunk::capacity> m_integers;
    std::array<double, Chunk::capacity> m_spare;
    std::array<std::uint8_t, Chunk::capacity / 8> m_gapBits;
    std::array<std::uint8_t, (Chunk::capacity + 1) * sizeof(double)> m_packed;
};

} // namespace hws
