#include "core/readers/hws/short_decimal.h"

#if defined(__x86_64__) && defined(__GNUC__)

#include <immintrin.h>

namespace hws::short_decimal {
namespace {

// Each half of a vector holds the window of one number, whose last digit is at place 15. A fault sets the top bit of a
// byte, so that one test at the end covers all four numbers.

struct TwoNumbers {
    /// For each, four 32-bit sums of four digits.
    __m256i digitGroups;
    /// In the low 64 bits of each half: the place of the point, or 0 without one.
    __m256i pointPlaces;
    __m256i faults;
};

/// Every byte of a half of `blankPlaces` has the place of the blank before that number.
[[gnu::target("avx2")]] inline TwoNumbers readTwo(const char* lowEnd, const char* highEnd, __m256i blankPlaces)
{
    const __m256i zero = _mm256_setzero_si256();
    const __m256i places =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15));
    const __m256i text = _mm256_loadu2_m128i(reinterpret_cast<const __m128i*>(highEnd - window),
                                             reinterpret_cast<const __m128i*>(lowEnd - window));
    const __m256i lacksBlank =
        _mm256_andnot_si256(_mm256_cmpeq_epi8(text, _mm256_set1_epi8(' ')), _mm256_cmpeq_epi8(places, blankPlaces));
    __m256i digits =
        _mm256_and_si256(_mm256_sub_epi8(text, _mm256_set1_epi8('0')), _mm256_cmpgt_epi8(places, blankPlaces));

    // The digits before the point move up over it. Of two points one stays, and is then a fault like any other
    // non-digit.
    const __m256i isPoint = _mm256_cmpeq_epi8(digits, _mm256_set1_epi8('.' - '0'));
    const __m256i placeSums = _mm256_sad_epu8(_mm256_and_si256(isPoint, places), zero);
    const __m256i pointPlaces = _mm256_add_epi64(placeSums, _mm256_srli_si256(placeSums, 8));
    const __m256i followsPoint = _mm256_cmpgt_epi8(places, _mm256_shuffle_epi8(pointPlaces, zero));
    digits = _mm256_blendv_epi8(_mm256_slli_si256(digits, 1), digits, followsPoint);
    const __m256i isAboveNine = _mm256_adds_epu8(digits, _mm256_set1_epi8(0x7F - 9));

    const __m256i pairs = _mm256_maddubs_epi16(digits, _mm256_set1_epi16((1 << 8) + 10));
    return {_mm256_madd_epi16(pairs, _mm256_set1_epi32((1 << 16) + 100)), pointPlaces,
            _mm256_or_si256(lacksBlank, isAboveNine)};
}

/// Joins four 32-bit sums of four digits into each of four doubles.
[[gnu::target("avx2")]] inline __m256d wholeNumbers(const TwoNumbers& even, const TwoNumbers& odd)
{
    const __m256i eights =
        _mm256_madd_epi16(_mm256_packs_epi32(even.digitGroups, odd.digitGroups), _mm256_set1_epi32((1 << 16) + 10'000));
    const __m256i integers =
        _mm256_add_epi64(_mm256_mul_epu32(eights, _mm256_set1_epi64x(100'000'000)), _mm256_srli_epi64(eights, 32));
    // AVX2 cannot convert 64-bit integers, but 15 digits fit into the mantissa of 2^52.
    const __m256d base = _mm256_set1_pd(0x1p52);
    return _mm256_sub_pd(_mm256_or_pd(_mm256_castsi256_pd(integers), base), base);
}

[[gnu::target("avx2")]] inline bool readFour(const char* text, const std::uint32_t* commas, double* values)
{
    constexpr int lastPlaceBeforeDigit = window - 2;
    static constexpr std::array<double, lastPlaceBeforeDigit + 1> divisorOfPointPlace{
        1, 1e14, 1e13, 1e12, 1e11, 1e10, 1e9, 1e8, 1e7, 1e6, 1e5, 1e4, 1e3, 1e2, 1e1};

    const __m128i distances = _mm_sub_epi32(_mm_loadu_si128(reinterpret_cast<const __m128i*>(commas + 1)),
                                            _mm_loadu_si128(reinterpret_cast<const __m128i*>(commas)));
    const __m256i blankPlaces = _mm256_broadcastsi128_si256(_mm_sub_epi32(_mm_set1_epi32(window + 1), distances));
    const __m256i hasOddLength =
        _mm256_or_si256(_mm256_cmpgt_epi32(_mm256_setzero_si256(), blankPlaces),
                        _mm256_cmpgt_epi32(blankPlaces, _mm256_set1_epi32(lastPlaceBeforeDigit)));

    const TwoNumbers even =
        readTwo(text + commas[1], text + commas[3],
                _mm256_shuffle_epi8(blankPlaces, _mm256_setr_m128i(_mm_set1_epi8(0), _mm_set1_epi8(8))));
    const TwoNumbers odd =
        readTwo(text + commas[2], text + commas[4],
                _mm256_shuffle_epi8(blankPlaces, _mm256_setr_m128i(_mm_set1_epi8(4), _mm_set1_epi8(12))));
    const __m256i pointPlaces = _mm256_unpacklo_epi64(even.pointPlaces, odd.pointPlaces);
    const __m256i hasOddPoint = _mm256_cmpgt_epi64(pointPlaces, _mm256_set1_epi64x(lastPlaceBeforeDigit));
    if (_mm256_movemask_epi8(
            _mm256_or_si256(_mm256_or_si256(hasOddLength, hasOddPoint), _mm256_or_si256(even.faults, odd.faults))) != 0)
        return false;

    // Four loads are quicker than a gather.
    std::array<std::uint64_t, 4> place{};
    _mm256_storeu_si256(reinterpret_cast<__m256i*>(place.data()), pointPlaces);
    const __m256d divisors = _mm256_setr_pd(divisorOfPointPlace[place[0]], divisorOfPointPlace[place[1]],
                                            divisorOfPointPlace[place[2]], divisorOfPointPlace[place[3]]);
    _mm256_storeu_pd(values, _mm256_div_pd(wholeNumbers(even, odd), divisors));
    return true;
}

[[gnu::target("avx2"), gnu::flatten]] size_t readWithAvx2(const char* text, std::span<const std::uint32_t> commas,
                                                          double* values)
{
    size_t count = 0;
    while (count + 4 < commas.size() && readFour(text, commas.data() + count, values + count))
        count += 4;
    return count;
}

} // namespace

size_t readInFours(const char* text, std::span<const std::uint32_t> commas, double* values)
{
    return __builtin_cpu_supports("avx2") ? readWithAvx2(text, commas, values) : 0;
}

} // namespace hws::short_decimal

#else

size_t hws::short_decimal::readInFours(const char* /*text*/, std::span<const std::uint32_t> /*commas*/,
                                       double* /*values*/)
{
    return 0;
}

#endif
