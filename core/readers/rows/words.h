#pragma once

#include "core/model/text.h"

#include <bit>
#include <cstdint>
#include <mutex>
#include <string_view>
#include <unordered_map>

namespace hws {

/// The cells of a log that are no numbers. Each spelling has a code, which is a NaN with its number inside, so that
/// a column holds numbers and words alike until it is known which it is made of.
class Words
{
public:
    /// Any thread may ask. Past a million spellings, all further ones share a code.
    double codeOf(std::string_view word);
    /// Only once no thread adds any more.
    QString text(double code) const;

    static bool isWord(double cell) { return (bitsOf(cell) & ~payload) == wordBits; }
    /// An empty cell, or a word such as "N/A".
    static bool isMissing(double cell) { return cell != cell && (!isWord(cell) || (bitsOf(cell) & missingBit) != 0); }
    /// Equal for equal cells, which NaNs are not.
    static std::uint64_t bitsOf(double cell) { return std::bit_cast<std::uint64_t>(cell); }

private:
    static constexpr std::uint64_t wordBits = 0x7FFC'0000'0000'0000;
    static constexpr std::uint64_t missingBit = std::uint64_t{1} << 32U;
    static constexpr std::uint64_t payload = (missingBit << 1U) - 1;

    std::mutex m_mutex;
    std::unordered_map<std::string, double> m_codes;
    QStringList m_texts;
};

} // namespace hws
