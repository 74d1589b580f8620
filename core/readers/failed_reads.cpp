#include "core/readers/failed_reads.h"

#include "core/readers/failed_power.h"

#include <cmath>

namespace hws {
namespace {

constexpr double failedRead = std::numeric_limits<double>::quiet_NaN();

qint64 dropImpossible(Column& values)
{
    constexpr double highest = 1e24;
    const Range possible{0, highest};
    if (values.extremes().value_or(possible).united(possible) == possible)
        return 0;
    qint64 count = 0;
    values = values.transformed([&](double value) {
        const bool isImpossible = value < 0 || value > highest;
        count += isImpossible ? 1 : 0;
        return isImpossible ? failedRead : value;
    });
    return count;
}

/// Holds each reading of a counter against those on both sides of it.
class CounterReads
{
public:
    CounterReads(const Sampler& sampler, Series& counter)
        : m_times(sampler.times.decoded())
        , m_counter(counter)
        , m_values(counter.values.decoded())
        , m_searchBudget(16 * m_values.size())
    {
        measurePace(sampler.findSeries(SeriesRole::Power));
    }

    /// Returns how many.
    qint64 dropFailed()
    {
        dropLeadingZeros();
        size_t last = next(0);
        double lastChange = last < m_values.size() ? m_times[last] : 0;
        for (size_t sample = next(last + 1); sample < m_values.size(); sample = next(sample + 1)) {
            if (m_values[sample] < m_values[last] ||
                isLeap(m_values[sample] - m_values[last], m_times[sample] - lastChange))
                sample = settle(last, sample, lastChange);
            lastChange = m_values[sample] == m_values[last] ? lastChange : m_times[sample];
            last = sample;
        }
        std::erase_if(m_counter.leaps, [&](size_t sample) { return std::isnan(m_values[sample]); });
        if (m_dropped > 0)
            m_counter.values = Column(m_values);
        return m_dropped;
    }

private:
    size_t next(size_t sample) const
    {
        while (sample < m_values.size() && std::isnan(m_values[sample]))
            ++sample;
        return sample;
    }

    void drop(size_t first, size_t end)
    {
        for (size_t sample = next(first); sample < end; sample = next(sample + 1)) {
            m_values[sample] = failedRead;
            ++m_dropped;
        }
    }

    /// From steps all through the recording, each up to the counter's next change.
    void measurePace(const Series* power)
    {
        constexpr size_t placesToStudy = 101;
        const size_t stride = m_values.size() / placesToStudy + 1;
        Values rates;
        Values ticks;
        for (size_t from = next(0), to = 0; from < m_values.size(); from = next(std::max(to, from + stride))) {
            for (to = next(from + 1); to < m_values.size() && m_values[to] == m_values[from];)
                to = next(to + 1);
            if (to < m_values.size() && m_values[from] > 0 && m_values[to] > m_values[from] &&
                m_times[to] > m_times[from]) {
                ticks.push_back(m_times[to] - m_times[from]);
                rates.push_back((m_values[to] - m_values[from]) / ticks.back());
            }
            if (power && power->values[from] > m_highestWatts)
                m_highestWatts = power->values[from];
        }
        std::ranges::sort(rates);
        std::ranges::sort(ticks);
        // A single step cannot show the usual rate, since it may itself be the faulty one.
        const bool trustsSteps = rates.size() > 1 || (!rates.empty() && (m_highestWatts == 0 || m_values.size() == 2));
        m_usualWatts = trustsSteps ? rates[(rates.size() - 1) / 2] : m_highestWatts;
        m_highestWatts = std::max(m_highestWatts, m_usualWatts);
        m_tick = ticks.empty() ? 0 : ticks.back();
    }

    bool isLeap(double joules, double seconds, double timesHighest = 200) const
    {
        return m_highestWatts > 0 && joules > timesHighest * m_highestWatts * std::max(seconds, m_tick);
    }

    /// A counter that really starts at 0 takes an ordinary step from there.
    void dropLeadingZeros()
    {
        constexpr double timesHighest = 10;
        const size_t first = next(0);
        size_t large = first;
        while (large < m_values.size() && m_values[large] == 0)
            large = next(large + 1);
        if (large == first || large == m_values.size())
            return;
        const size_t after = next(large + 1);
        const double nextStep = after < m_values.size() ? m_values[after] - m_values[large] : 0;
        if (isLeap(m_values[large], m_times[large] - m_times[first], timesHighest) &&
            m_values[large] > timesHighest * nextStep)
            drop(first, large);
    }

    /// How far the counter's advance is from the usual one.
    double surprise(size_t from, size_t to) const
    {
        return std::abs(m_values[to] - m_values[from] - m_usualWatts * (m_times[to] - m_times[from]));
    }

    /// Where the counter is back on its way after a stray stretch from `stray` on. One that started over climbs back
    /// step by step instead.
    std::optional<size_t> findReturn(size_t last, size_t stray, double lastChange)
    {
        size_t previous = stray;
        for (size_t back = next(stray + 1); back < m_values.size() && m_searchBudget > 0;
             back = next(back + 1), --m_searchBudget) {
            if (m_values[back] >= m_values[last] &&
                !isLeap(m_values[back] - m_values[last], m_times[back] - lastChange)) {
                const bool jumpsBack = std::abs(m_values[back] - m_values[previous]) >=
                                           std::abs(m_values[last] - m_values[previous]) / 2 &&
                                       std::abs(m_values[back] - m_values[previous]) >=
                                           std::min(m_values[last], std::abs(m_values[last] - m_values[stray])) / 2;
                return jumpsBack && (m_values[previous] == 0 || surprise(last, back) < surprise(stray, back))
                           ? std::optional(back)
                           : std::nullopt;
            }
            previous = back;
        }
        return std::nullopt;
    }

    /// The last reading before a stretch up to `last` that lies above the reading `fallen`, if it stepped up at once.
    std::optional<size_t> findStartOfSpike(size_t last, size_t fallen)
    {
        size_t firstHigh = last;
        for (size_t before = last; before-- > 0 && m_searchBudget > 0; --m_searchBudget) {
            if (m_values[before] <= m_values[fallen]) {
                const bool isSpike =
                    m_values[firstHigh] - m_values[before] >= (m_values[last] - m_values[fallen]) / 2 &&
                    surprise(before, fallen) < surprise(before, last);
                return isSpike ? std::optional(before) : std::nullopt;
            }
            firstHigh = std::isnan(m_values[before]) ? firstHigh : before;
        }
        return std::nullopt;
    }

    /// `sample` falls or leaps. Returns the reading to go on from.
    size_t settle(size_t last, size_t sample, double lastChange)
    {
        const bool falls = m_values[sample] < m_values[last];
        const std::optional<size_t> back = findReturn(last, sample, lastChange);
        const std::optional<size_t> before = falls ? findStartOfSpike(last, sample) : std::nullopt;
        if (back && (!before || surprise(last, *back) <= surprise(*before, sample))) {
            drop(sample, *back);
            return *back;
        }
        if (before)
            drop(*before + 1, sample);
        else if (!falls)
            m_counter.leaps.push_back(sample);
        return sample;
    }

    Values m_times;
    Series& m_counter;
    Values m_values;
    /// Keeps a counter that is all noise from taking quadratic time.
    size_t m_searchBudget;
    double m_usualWatts = 0;
    double m_highestWatts = 0;
    double m_tick = 0;
    qint64 m_dropped = 0;
};

} // namespace

void dropFailedReads(Sampler& sampler, std::vector<Warning>& warnings)
{
    const auto warn = [&](const Series& series, qint64 count, const QString& how) {
        if (count > 0)
            warnings.push_back(
                {WarningKind::FailedReads, sampler.line,
                 u"%1 of %2 %3 in %4; such failed reads are gaps"_s.arg(series.name(), sampler.device.labelWithRank(),
                                                                        how, countText(count, u"sample"_s))});
    };
    if (const auto power = std::ranges::find(sampler.series, SeriesRole::Power, &Series::role);
        power != sampler.series.end())
        warn(*power, dropFailedPower(sampler, *power), u"is negative, a lone 0 or impossibly high"_s);
    if (const auto counter = std::ranges::find(sampler.series, SeriesRole::Energy, &Series::role);
        counter != sampler.series.end()) {
        const qint64 impossible = dropImpossible(counter->values);
        warn(*counter, impossible + CounterReads(sampler, *counter).dropFailed(),
             u"is far from the readings beside it"_s);
    }
}

} // namespace hws
