#include "core/analysis/energy/counter_walk.h"

#include <cmath>

namespace hws {
namespace {

/// A program that sums doubles may write a counter that falls in its last digit.
constexpr double roundingNoise = 1e-15;

class CounterWalk
{
public:
    CounterWalk(const Sampler& sampler, const Values& times, const Series& counter, const PowerIntegral& power)
        : m_sampler(sampler)
        , m_times(times)
        , m_counter(counter.values.decoded())
        , m_leaps(counter.leaps)
        , m_power(power)
    {
    }

    WalkedCounter walk()
    {
        const size_t size = m_counter.size();
        const size_t first = nextReading(0);
        if (first == size || (size > 1 && nextChange(first) == size))
            return {};
        m_result.joules.resize(size);
        bridge(0, first, Lapse::Cause::NoReadings);
        rebase(first);
        const bool mayHaveHoles = m_sampler.pausesAreHoles && !m_sampler.resumptions.empty();
        size_t from = first;
        for (size_t to = nextChange(from); to < size; from = to, to = nextChange(from)) {
            const bool isBroken = m_counter[to] < m_counter[from] * (1 - roundingNoise) ||
                                  (!m_leaps.empty() && std::ranges::binary_search(m_leaps, to));
            if (!isBroken && to == from + 1 && !mayHaveHoles) {
                m_result.joules[to] = m_baseJoules + (m_counter[to] - m_base);
            } else if (isBroken) {
                m_result.falls.push_back(m_times[to]);
                bridge(from, to, Lapse::Cause::CounterFell);
                rebase(to);
            } else if (to > from + 1 && hasFrozen(from, to)) {
                m_result.standstills.push_back({m_times[from], m_times[to]});
                bridge(from, to, Lapse::Cause::CounterFroze);
                rebase(to);
            } else {
                count(from, to);
            }
        }
        finish(from);
        putInOrder(m_result.lapses);
        return std::move(m_result);
    }

private:
    /// How the counter moves when it works.
    struct Pace {
        /// Seconds from one change to the next.
        double tick = 0;
        double watts = 0;
        double smallestStep = 0;
        /// The counter advances in steps of one fixed size, so at lower power it changes less often.
        bool isCoarse = false;
    };

    size_t nextReading(size_t sample) const
    {
        while (sample < m_counter.size() && std::isnan(m_counter[sample]))
            ++sample;
        return sample;
    }

    size_t nextChange(size_t from) const
    {
        size_t sample = from + 1;
        while (sample < m_counter.size() && (m_counter[sample] == m_counter[from] || std::isnan(m_counter[sample])))
            ++sample;
        return sample;
    }

    size_t lastReadingBefore(size_t end) const
    {
        while (std::isnan(m_counter[end - 1]))
            --end;
        return end - 1;
    }

    template <typename Visit>
    void forEachRise(Visit visit) const
    {
        for (size_t from = nextReading(0), to = nextChange(from); to < m_counter.size();
             from = to, to = nextChange(from)) {
            if (m_counter[to] > m_counter[from] && m_times[to] > m_times[from])
                visit(from, to);
        }
    }

    const Pace& pace()
    {
        constexpr size_t risesToStudy = 2001;
        if (m_pace)
            return *m_pace;
        size_t rises = 0;
        double smallestStep = 0;
        forEachRise([&](size_t from, size_t to) {
            const double rise = m_counter[to] - m_counter[from];
            smallestStep = rises++ == 0 ? rise : std::min(smallestStep, rise);
        });
        Values ticks;
        Values rates;
        Values steps;
        // An odd stride does not lock onto updates that come in pairs or fours.
        const size_t stride = (rises / risesToStudy) | 1U;
        forEachRise([&, first = nextReading(0), untilNext = size_t{1}](size_t from, size_t to) mutable {
            if (--untilNext > 0)
                return;
            untilNext = stride;
            steps.push_back(m_counter[to] - m_counter[from]);
            rates.push_back(steps.back() / (m_times[to] - m_times[from]));
            // The first interval is left out, because the recording began partway between two updates.
            if (from != first)
                ticks.push_back(m_times[to] - m_times[from]);
        });
        if (rates.size() > 1)
            rates.erase(rates.begin());
        const double step = usualStep(m_times);
        Pace pace{std::max(lowerMedian(std::move(ticks)), step), lowerMedian(std::move(rates)), smallestStep};
        pace.isCoarse = pace.tick > 1.5 * step && lowerMedian(std::move(steps)) < 1.001 * pace.smallestStep;
        return m_pace.emplace(pace);
    }

    double integralBetween(size_t from, size_t to) const { return m_power.joules[to] - m_power.joules[from]; }

    /// It has repeated its value for longer than it does between updates, while energy was used.
    bool standsStill(size_t from, size_t lastRepeat)
    {
        const double ticks = (m_times[lastRepeat] - m_times[from]) / pace().tick;
        if (!m_power.joules.empty() && integralBetween(from, lastRepeat) > 0 && m_power.lapses.empty())
            return ticks > 1.5 && (!pace().isCoarse || integralBetween(from, lastRepeat) > 1.5 * pace().smallestStep);
        return ticks > (pace().isCoarse ? 10 : 1.5);
    }

    /// A counter that was only late catches up with its next step, and has then lost nothing.
    bool hasFrozen(size_t from, size_t to)
    {
        const double expected = m_power.joules.empty() || !m_power.lapses.empty()
                                    ? pace().watts * (m_times[to] - m_times[from])
                                    : integralBetween(from, to);
        return standsStill(from, lastReadingBefore(to)) && m_counter[to] - m_counter[from] < 0.6 * expected;
    }

    /// Each value is then one subtraction from the base, so the total is exactly the last reading minus the first.
    void rebase(size_t sample)
    {
        m_base = m_counter[sample];
        m_baseJoules = m_result.joules[sample];
    }

    void count(size_t from, size_t to)
    {
        Values& joules = m_result.joules;
        const size_t lastRepeat = to == from + 1 ? from : lastReadingBefore(to);
        std::fill(joules.begin() + std::ptrdiff_t(from), joules.begin() + std::ptrdiff_t(lastRepeat + 1), joules[from]);
        rampTo(joules, m_times, lastRepeat, to, m_baseJoules + (m_counter[to] - m_base));
        const bool isHole = m_sampler.pausesAreHoles && m_sampler.followsPause(to);
        if (to == from + 1 && !isHole)
            return;
        if (isHole || m_times[to] - m_times[from] > 2.5 * pace().tick)
            m_result.lapses.push_back({Range{m_times[from], m_times[to]}, Lapse::Cause::CounterGap});
    }

    /// The counter says nothing about this stretch.
    void bridge(size_t from, size_t to, Lapse::Cause cause)
    {
        Values& joules = m_result.joules;
        const Range time{m_times[from], m_times[to]};
        if (from == to)
            return;
        if (m_power.joules.empty()) {
            const bool isSingleStep = cause == Lapse::Cause::CounterFell && to == from + 1;
            const double counted =
                cause == Lapse::Cause::CounterFroze ? m_counter[lastReadingBefore(to + 1)] - m_counter[from] : 0;
            rampTo(joules, m_times, from, to,
                   joules[from] + (isSingleStep ? wattsBeside(from, to) * time.span() : counted));
            m_result.lapses.push_back({time, cause, cause == Lapse::Cause::CounterFell && !isSingleStep});
            return;
        }
        for (size_t sample = from + 1; sample <= to; ++sample)
            joules[sample] = joules[from] + integralBetween(from, sample);
        for (auto lapse = std::ranges::upper_bound(m_power.lapses, time.low, {},
                                                   [](const Lapse& each) { return each.time.high; });
             lapse != m_power.lapses.end() && lapse->time.low < time.high; ++lapse)
            m_result.lapses.push_back(
                {Range{std::max(time.low, lapse->time.low), std::min(time.high, lapse->time.high)}, lapse->cause,
                 lapse->isLost});
    }

    /// The mean rate of the steps before and after.
    double wattsBeside(size_t from, size_t to) const
    {
        double joules = 0;
        double seconds = 0;
        for (const size_t end : {from, to + 1}) {
            if (end > 0 && end < m_counter.size() && m_counter[end] > m_counter[end - 1] &&
                !std::ranges::binary_search(m_leaps, end)) {
                joules += m_counter[end] - m_counter[end - 1];
                seconds += m_times[end] - m_times[end - 1];
            }
        }
        return seconds > 0 ? joules / seconds : 0;
    }

    /// From its last change on.
    void finish(size_t from)
    {
        const size_t end = m_counter.size() - 1;
        const size_t lastRepeat = lastReadingBefore(end + 1);
        if (lastRepeat > from && standsStill(from, lastRepeat)) {
            m_result.standstills.push_back({m_times[from], m_times[end]});
            return bridge(from, end, Lapse::Cause::CounterFroze);
        }
        std::fill(m_result.joules.begin() + std::ptrdiff_t(from), m_result.joules.end(), m_result.joules[from]);
        bridge(lastRepeat, end, Lapse::Cause::NoReadings);
    }

    const Sampler& m_sampler;
    const Values& m_times;
    Values m_counter;
    const std::vector<size_t>& m_leaps;
    const PowerIntegral& m_power;
    WalkedCounter m_result;
    std::optional<Pace> m_pace;
    double m_base = 0;
    double m_baseJoules = 0;
};

} // namespace

WalkedCounter walkCounter(const Sampler& sampler, const Values& times, const Series& counter,
                          const PowerIntegral& power)
{
    WalkedCounter walked = CounterWalk(sampler, times, counter, power).walk();
    walked.isAsRead = walked.falls.empty() && walked.standstills.empty() && !counter.values.hasGaps();
    return walked;
}

void rampTo(Values& joules, const Values& times, size_t from, size_t to, double value)
{
    const double span = times[to] - times[from];
    for (size_t sample = from + 1; sample < to; ++sample)
        joules[sample] = joules[from] + (span > 0 ? (value - joules[from]) * (times[sample] - times[from]) / span : 0);
    joules[to] = value;
}

} // namespace hws
