#include "core/readers/prometheus/points.h"

#include "core/readers/hws/short_decimal.h"

#include <fast_float/fast_float.h>

#include <cmath>
#include <numeric>

namespace hws::prometheus {
namespace {

/// The text ends in a zero byte, at which every loop stops.
class PointText
{
public:
    explicit PointText(const std::string& text)
        : m_start(text.c_str())
        , m_at(m_start)
        , m_end(m_start + text.size())
    {
    }

    bool isAtEnd() const { return m_at == m_end; }

    bool take(char wanted)
    {
        while (*m_at != wanted && (*m_at == ' ' || *m_at == '\n' || *m_at == '\r' || *m_at == '\t'))
            ++m_at;
        if (*m_at != wanted)
            return false;
        ++m_at;
        return true;
    }

    /// What follows a pair's opening bracket.
    bool takePair(double& time, double& value)
    {
        if (!takeNumber(time) || !take(','))
            return false;
        const bool isQuoted = take('"');
        return takeNumber(value) && (!isQuoted || take('"')) && take(']');
    }

private:
    bool takeNumber(double& number)
    {
        while (*m_at != 0 && uchar(*m_at) <= ' ')
            ++m_at;
        const char* first = m_at;
        const char* end = first;
        // Only the characters that end a number lie outside this stretch of ASCII, and the plus sign.
        while (*end > ',' && *end != ']')
            ++end;
        if (*end != '+' && end - m_start >= std::ptrdiff_t(short_decimal::window) &&
            short_decimal::readOne(end, size_t(end - first), number)) {
            m_at = end;
            return true;
        }
        const auto [rest, error] = fast_float::from_chars(*first == '+' ? first + 1 : first, m_end, number);
        m_at = rest;
        number = std::isfinite(number) ? number : std::numeric_limits<double>::quiet_NaN();
        return error == std::errc();
    }

    const char* m_start;
    const char* m_at;
    const char* m_end;
};

/// Of the points at one time, the first stays.
void sortPoints(Values& times, Values& values)
{
    std::vector<size_t> order(times.size());
    std::iota(order.begin(), order.end(), 0);
    const auto timeOf = [&](size_t index) { return times[index]; };
    std::ranges::stable_sort(order, {}, timeOf);
    order.erase(std::ranges::unique(order, {}, timeOf).begin(), order.end());
    for (Values* numbers : {&times, &values}) {
        Values sorted(order.size());
        std::ranges::transform(order, sorted.begin(), [&](size_t index) { return (*numbers)[index]; });
        *numbers = std::move(sorted);
    }
}

} // namespace

bool readPoints(const std::string& text, RecordedSeries& series)
{
    // Later times do not fit into 64 bits of nanoseconds.
    constexpr Range possibleSeconds{0, 9e9};
    constexpr size_t usualPairBytes = 16;
    PointText points(text);
    if (!points.take('[') || points.take(']'))
        return points.isAtEnd();
    const bool isList = points.take('[');
    Values times;
    Values values;
    times.reserve(text.size() / usualPairBytes);
    values.reserve(times.capacity());
    for (bool goesOn = true; goesOn;) {
        double seconds = 0;
        double value = 0;
        if (!points.takePair(seconds, value) || !possibleSeconds.contains(seconds))
            return false;
        times.push_back(double(qint64(seconds * 1000 + 0.5))); // NOLINT(bugprone-incorrect-roundings): never negative
        values.push_back(value);
        goesOn = isList && points.take(',');
        if (goesOn && !points.take('['))
            return false;
    }
    if ((isList && !points.take(']')) || !points.isAtEnd())
        return false;
    if (std::ranges::adjacent_find(times, std::greater_equal()) != times.end())
        sortPoints(times, values);
    series.times = std::move(times);
    series.values = std::move(values);
    return true;
}

} // namespace hws::prometheus
