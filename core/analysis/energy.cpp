#include "core/analysis/energy.h"

#include <cmath>

namespace hws {
namespace {

/// A failed read is not finite, or negative.
bool isReading(double value)
{
    return value >= 0;
}

bool isAlwaysZero(const Values& values)
{
    return std::ranges::none_of(values, [](double value) { return value > 0; });
}

/// Fills the samples after `from` up to `to` along a straight line that ends at `value`.
void rampTo(Values& joules, const Values& times, size_t from, size_t to, double value)
{
    const double span = times[to] - times[from];
    for (size_t sample = from + 1; sample < to; ++sample)
        joules[sample] = joules[from] + (span > 0 ? (value - joules[from]) * (times[sample] - times[from]) / span : 0);
    joules[to] = value;
}

/// The running integral, across failed reads and pauses. Empty without a reading or a time.
Values integrate(const Sampler& sampler, const Series& series)
{
    const Values& times = sampler.times;
    const Values& power = series.values;
    auto last = static_cast<size_t>(std::ranges::find_if(power, isReading) - power.begin());
    if (last == power.size() || !sampler.isTimed())
        return {};
    Values joules(times.size());
    double total = 0;
    for (size_t sample = last + 1; sample < times.size(); ++sample) {
        if (!isReading(power[sample]))
            continue;
        const double mean = series.isMeanSinceLast ? power[sample] : (power[last] + power[sample]) / 2;
        total += mean * (times[sample] - times[last]);
        rampTo(joules, times, last, sample, total);
        last = sample;
    }
    std::fill(joules.begin() + static_cast<std::ptrdiff_t>(last), joules.end(), total);
    return joules;
}

/// Follows a cumulative counter past failed reads and falls.
class CounterWalk
{
public:
    CounterWalk(const Sampler& sampler, const Values& counter, const Values& integral)
        : m_times(sampler.times)
        , m_counter(counter)

        , m_integral(integral)
        , m_joules(counter.size())

    {
        m_first = m_last = nextReading(0);
        if (m_first == m_counter.size())
            return;
        // Each value is one subtraction from the base, so the total is exactly the last value minus the first.
        double base = m_counter[m_first];
        double baseJoules = 0;
        for (size_t sample = nextReading(m_first + 1); sample < m_counter.size(); sample = nextReading(sample + 1)) {
            if (m_counter[sample] < m_counter[m_last]) {
                const size_t lastOfDip = endOfDip(sample);
                if (isFailedRead(sample, nextReading(lastOfDip + 1))) {
                    sample = lastOfDip;
                    continue;
                }
                // A counter that stays at 0 is not counting, so the whole stretch is bridged.
                m_falls.push_back(m_times[sample]);
                sample = m_counter[sample] == 0 ? lastOfDip : sample;
                base = m_counter[sample];
                baseJoules = m_joules[m_last] + integralBetween(m_last, sample);
            }
            rampTo(m_joules, m_times, m_last, sample, baseJoules + (m_counter[sample] - base));
            m_last = sample;
        }
        std::fill(m_joules.begin() + static_cast<std::ptrdiff_t>(m_last), m_joules.end(), m_joules[m_last]);
    }

    /// A difference takes two readings, unless the sampler has only one.
    bool isUsable() const { return m_first < m_counter.size() && (m_last > m_first || m_counter.size() == 1); }
    const Values& falls() const { return m_falls; }
    Values& joules() { return m_joules; }

private:
    size_t nextReading(size_t sample) const
    {
        while (sample < m_counter.size() && !isReading(m_counter[sample]))
            ++sample;
        return sample;
    }

    size_t endOfDip(size_t sample) const
    {
        for (size_t next = nextReading(sample + 1); next < m_counter.size() && m_counter[next] == m_counter[sample];
             next = nextReading(next + 1))
            sample = next;
        return sample;
    }

    double integralBetween(size_t from, size_t to) const
    {
        return m_integral.empty() ? 0 : m_integral[to] - m_integral[from];
    }

    /// A counter that is back at its old level may have misread, or have restarted and climbed. Power tells which.
    bool isFailedRead(size_t dip, size_t after) const
    {
        if (after == m_counter.size() || m_counter[after] < m_counter[m_last])
            return false;
        if (m_integral.empty() || m_counter[dip] == 0)
            return true;
        const double expected = integralBetween(m_last, after);
        const double ifMisread = m_counter[after] - m_counter[m_last];
        const double ifRestarted = integralBetween(m_last, dip) + (m_counter[after] - m_counter[dip]);
        return std::abs(ifMisread - expected) <= std::abs(ifRestarted - expected);
    }

    const Values& m_times;
    const Values& m_counter;

    const Values& m_integral;
    Values m_joules;
    Values m_falls;

    size_t m_first = 0;
    size_t m_last = 0;
};

double outsidePauses(const Sampler& sampler, const Values& joules)
{
    double total = joules.back();
    for (const size_t sample : sampler.resumptions)
        total -= joules[sample] - joules[sample - 1];
    return total;
}

void addEnergyWarning(EnergyCurve& curve, const Sampler& sampler, WarningKind kind, const QString& rest)
{
    curve.warnings.push_back({kind, sampler.line, sampler.device.labelWithRank() + u": "_s + rest});
}

/// Failed reads in the middle are bridged, but nothing is known before the first reading and after the last.
void doubtCoverage(EnergyCurve& curve, const Sampler& sampler, const Series& used)
{
    constexpr double leastShare = 0.95;
    const Values& times = sampler.times;
    const auto first = std::ranges::find_if(used.values, isReading) - used.values.begin();
    const auto last = used.values.rend() - std::find_if(used.values.rbegin(), used.values.rend(), isReading) - 1;
    const Range covered{times[static_cast<size_t>(first)], times[static_cast<size_t>(last)]};
    if (covered.span() < leastShare * (times.back() - times.front()))
        addEnergyWarning(curve, sampler, WarningKind::PartialEnergy,
                         u"%1 has readings only from %2 to %3, so the energy covers just that part of %4"_s.arg(
                             used.name(), quantityText(covered.low, u"s"_s), quantityText(covered.high, u"s"_s),
                             quantityText(times.back() - times.front(), u"s"_s)));
}

void useCounter(EnergyCurve& curve, const Sampler& sampler, CounterWalk& walk, const Values& integral)
{
    constexpr double tolerance = 0.05;
    curve.method = EnergyCurve::Method::Counter;
    curve.joules = std::move(walk.joules());
    if (!walk.falls().empty())
        addEnergyWarning(curve, sampler, WarningKind::CounterFell,
                         u"the energy counter falls %1, first at %2; %3"_s.arg(
                             countText(std::ssize(walk.falls()), u"time"_s), quantityText(walk.falls().front(), u"s"_s),
                             integral.empty() ? u"without power to bridge it, that step is missing from the energy"_s
                                              : u"that step was bridged with the power integral"_s));
    if (integral.empty())
        return;
    curve.powerIntegral = integral.back();
    const double counted = outsidePauses(sampler, curve.joules);
    const double integrated = outsidePauses(sampler, integral);
    if (std::abs(counted - integrated) > tolerance * std::min(counted, integrated))
        addEnergyWarning(
            curve, sampler, WarningKind::EnergyMismatch,
            u"the energy counter says %1, but the power integrates to %2%3; the counter is used, so check both before quoting it"_s
                .arg(quantityText(counted, u"J"_s), quantityText(integrated, u"J"_s),
                     sampler.resumptions.empty() ? QString() : u" outside pauses"_s));
}

} // namespace

std::optional<double> EnergyCurve::total() const
{
    return joules.empty() ? untimedJoules : joules.back();
}

std::optional<double> EnergyCurve::between(const Values& times, Range range) const
{
    if (joules.empty())
        return std::nullopt;
    const auto upTo = [&](double time) {
        if (time <= times.front())
            return 0.0;
        if (time >= times.back())
            return joules.back();
        const auto after = static_cast<size_t>(std::ranges::upper_bound(times, time) - times.begin());
        const double share = (time - times[after - 1]) / (times[after] - times[after - 1]);
        return joules[after - 1] + share * (joules[after] - joules[after - 1]);
    };
    return upTo(range.high) - upTo(range.low);
}

EnergyCurve energyCurve(const Sampler& sampler)
{
    EnergyCurve curve;
    const Series* power = sampler.findSeries(SeriesRole::Power);
    const Series* counter = sampler.findSeries(SeriesRole::Energy);
    power = power && !power->isFromCounter ? power : nullptr;

    curve.readsZero = power && isAlwaysZero(power->values);
    if (curve.readsZero)
        addEnergyWarning(
            curve, sampler, WarningKind::NoPowerReading,
            u"the power is 0 W or missing throughout, which is no reading and not an idle device; check the sensor and its permissions"_s);
    Values integral = power && !curve.readsZero ? integrate(sampler, *power) : Values();

    if (counter) {
        CounterWalk walk(sampler, counter->values, integral);
        const bool isStuck = walk.joules().back() == 0 && (sampler.times.size() > 1 || curve.readsZero);
        if (walk.isUsable() && !isStuck) {
            useCounter(curve, sampler, walk, integral);
            doubtCoverage(curve, sampler, *counter);
            return curve;
        }
        if (!curve.readsZero)
            addEnergyWarning(curve, sampler, WarningKind::CounterStuck,
                             integral.empty() ? u"the energy counter never advances, so the energy is unknown"_s
                                              : u"the energy counter never advances, so the power integral is used"_s);
    }
    if (!integral.empty()) {
        curve.method = EnergyCurve::Method::PowerIntegral;
        curve.joules = std::move(integral);
        doubtCoverage(curve, sampler, *power);
    } else if (sampler.untimedJoules > 0) {
        curve.method = EnergyCurve::Method::Counter;
        curve.untimedJoules = sampler.untimedJoules;
        addEnergyWarning(curve, sampler, WarningKind::UntimedEnergy,
                         u"the energy counter skipped readings, so it gives the total but no energy for any phase"_s);
    }
    return curve;
}

EnergyCurve energyCurve(const Sampler& sampler, const Series& series)
{
    if (&series == sampler.findSeries(SeriesRole::Power))
        return energyCurve(sampler);
    if (!series.isConsumedPower())
        return {};
    Values joules = integrate(sampler, series);
    return {.method = joules.empty() ? EnergyCurve::Method::Unknown : EnergyCurve::Method::PowerIntegral,
            .joules = std::move(joules)};
}

} // namespace hws
