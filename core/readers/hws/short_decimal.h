#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>

/// Converts the unsigned decimals that make up nearly all of an hws file. Digits and power of ten are both exact as
/// doubles, so their quotient is rounded just as from_chars rounds. Whatever these decline is left to from_chars.
namespace hws::short_decimal {

constexpr size_t wordSize = sizeof(std::uint64_t);
/// This many bytes before the end of a number are looked at, however short it is.
constexpr size_t window = 2 * wordSize;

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

/// Reads the `length` characters before `end`.
[[gnu::always_inline]] inline bool readOne(const char* end, size_t length, double& value)
{
    static constexpr std::array<double, window> powersOfTen{1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                            1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    if (length == 1) {
        value = end[-1] - '0';
        return end[-1] >= '0' && end[-1] <= '9';
    }
    if (std::endian::native != std::endian::little || length == 0 || length > window)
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

/// Reads four numbers at a time, where the processor has AVX2. Each lies between two neighbours of `commas`, which are
/// offsets into `text`, and begins with one blank. Stops before the first four that it declines, and returns how many
/// values it wrote.
size_t readInFours(const char* text, std::span<const std::uint32_t> commas, double* values);

} // namespace hws::short_decimal
