#include "core/analysis/energy/energy.h"

#include "core/analysis/energy/counter_walk.h"
#include "core/analysis/energy/sensor_lag.h"
#include "core/model/device_name.h"

#include <cmath>

namespace hws {
namespace {

/// A failed read is not finite, or negative.
bool isReading(double value)
{
    return value >= 0;
}

/// The running integral, across failed reads and pauses. Empty without a reading or a time.
Values integrate(const Sampler& sampler, const Values& times, const Series& series, const Values& power)
{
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
        if (sample == last + 1)
            joules[sample] = total;
        else
            rampTo(joules, times, last, sample, total);
        last = sample;
    }
    std::fill(joules.begin() + static_cast<std::ptrdiff_t>(last), joules.end(), total);
    return joules;
}

double outsidePauses(const Sampler& sampler, const Values& joules)
{
    double total = joules.back();
    for (const size_t sample : sampler.resumptions)
        total -= joules[sample] - joules[sample - 1];
    return total;
}

void addEnergyWarning(EnergyCurve& curve, const Sampler& sampler, WarningKind kind, const QString& rest)
{
    curve.warnings.push_back({kind, sampler.line, deviceName(sampler) + u": "_s + rest});
}

double joulesMissedByReadings(const Sampler& sampler)
{
    const double swing = sampler.findSeries(SeriesRole::Power)->values.extremes().value_or(Range()).span();
    return swing * (usualStep(sampler.times) + (sampler.sensor.mayLag ? sampler.sensor.lag() : 0));
}

void warnOfMismatch(EnergyCurve& curve, const Sampler& sampler, const PowerIntegral& power)
{
    constexpr double tolerance = 0.05;
    constexpr double mostForCompleteEnergy = 0.25;
    const Values& integral = power.joules;
    const double counted = outsidePauses(sampler, curve.joules);
    const double integrated = outsidePauses(sampler, integral);
    curve.hasMismatch = std::abs(counted - integrated) > tolerance * std::min(counted, integrated);
    // A difference casts no doubt on the counter if the power readings have gaps, or are few and late enough to explain
    // it.
    const double excess = std::abs(counted - integrated) - mostForCompleteEnergy * std::min(counted, integrated);
    if (excess > 0 && power.lapses.empty() && std::abs(counted - integrated) > joulesMissedByReadings(sampler))
        curve.doubt = u"the energy counter says %1, but the power integrates to %2"_s.arg(
            quantityText(counted, u"J"_s), quantityText(integrated, u"J"_s));
    // Readings as rare as those of a cluster's monitoring miss too much to check a counter more closely than that.
    constexpr double rareStep = 15;
    if (curve.hasMismatch && curve.doubt.isEmpty() && usualStep(sampler.times) > 0.99 * rareStep)
        curve.hasMismatch = false;
    if (curve.hasMismatch)
        addEnergyWarning(
            curve, sampler, WarningKind::EnergyMismatch,
            u"the energy counter says %1, but the power integrates to %2%3; the counter is used, so check both before quoting it"_s
                .arg(quantityText(curve.joules.back(), u"J"_s), quantityText(integral.back(), u"J"_s),
                     sampler.resumptions.empty()
                         ? QString()
                         : u", and outside pauses they differ by %1"_s.arg(quantityText(
                               100 * std::abs(counted - integrated) / std::max(counted, integrated), u"%"_s))));
}

void useCounter(EnergyCurve& curve, const Sampler& sampler, WalkedCounter counter, const PowerIntegral& power)
{
    const Values& integral = power.joules;
    curve.method = EnergyCurve::Method::Counter;
    curve.joules = std::move(counter.joules);
    curve.lapses = std::move(counter.lapses);
    curve.isCounterAsRead = counter.isAsRead;
    if (!counter.falls.empty())
        addEnergyWarning(
            curve, sampler, WarningKind::CounterFell,
            u"the energy counter falls or leaps %1, first at %2; %3"_s.arg(
                countText(std::ssize(counter.falls), u"time"_s), quantityText(counter.falls.front(), u"s"_s),
                integral.empty() ? u"without power, only a single step is bridged, at the rate of those beside it"_s
                                 : u"that step was bridged with the power integral"_s));
    if (!counter.standstills.empty())
        addEnergyWarning(curve, sampler, WarningKind::CounterStuck,
                         u"the energy counter stands still from %1 to %2; %3"_s.arg(
                             quantityText(counter.standstills.front().low, u"s"_s),
                             quantityText(counter.standstills.front().high, u"s"_s),
                             integral.empty() ? u"without power to bridge it, that is missing from the energy"_s
                                              : u"that was bridged with the power integral"_s));
    if (integral.empty())
        return;
    curve.powerIntegral = integral.back();
    warnOfMismatch(curve, sampler, power);
}

void usePowerIntegral(EnergyCurve& curve, const Sampler& sampler, PowerIntegral integral, const Series& power)
{
    curve.method = EnergyCurve::Method::PowerIntegral;
    curve.joules = std::move(integral.joules);
    curve.lapses = std::move(integral.lapses);
    if (!sampler.sensor.mayLag || !std::isfinite(curve.joules.back()))
        return;
    curve.lagJoules = lagCorrections(sampler.sensor, power.values.decoded(), curve.joules);
    if (sampler.sensor.window)
        std::ranges::transform(curve.joules, curve.lagJoules, curve.joules.begin(), std::plus());
}

template <typename Joules>
std::optional<double> growthOver(const Column& times, const Joules& joules, Range range)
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

} // namespace

std::optional<double> EnergyCurve::total() const
{
    return joules.empty() ? untimedJoules : joules.back();
}

std::optional<double> EnergyCurve::between(const Column& times, Range range) const
{
    return growthOver(times, joules, range);
}

std::optional<double> EnergyCurve::lagBetween(const Column& times, Range range) const
{
    return growthOver(times, lagJoules, range);
}

std::optional<double> CumulativeEnergies::between(const Sampler& sampler, const Series& series, Range range) const
{
    if (!series.isConsumedPower() && &series != meterOf(sampler))
        return std::nullopt;
    return m_joules.use([&](auto& curves) {
        const auto [known, isNew] = curves.try_emplace(&series);
        if (isNew)
            known->second = energyCurve(sampler, series).joules;
        return growthOver(sampler.times, known->second, range);
    });
}

const Series* meterOf(const Sampler& sampler)
{
    const Series* power = sampler.findSeries(SeriesRole::Power);
    return power ? power : sampler.findSeries(SeriesRole::Energy);
}

EnergyCurve energyCurve(const Sampler& sampler)
{
    EnergyCurve curve;
    const Series* power = sampler.findSeries(SeriesRole::Power);
    const Series* counter = sampler.findSeries(SeriesRole::Energy);
    power = power && !power->isFromCounter ? power : nullptr;

    if ((power || counter) && sampler.isLoneRow())
        return curve;
    curve.readsZero = power && !power->isEverPositive();
    if (curve.readsZero)
        addEnergyWarning(
            curve, sampler, WarningKind::NoPowerReading,
            u"the power is 0 W or missing throughout, which is no reading and not an idle device; check the sensor and its permissions"_s);
    const Values times = power || counter ? sampler.times.decoded() : Values();
    PowerIntegral integral;
    if (power && !curve.readsZero && sampler.isTimed()) {
        const Values watts = power->values.decoded();
        integral = {integrate(sampler, times, *power, watts), powerLapses(sampler, times, watts)};
    }

    WalkedCounter walked = counter ? walkCounter(sampler, times, *counter, integral) : WalkedCounter();
    const bool counts =
        !walked.joules.empty() && (walked.joules.back() > 0 || (sampler.times.size() == 1 && !curve.readsZero));
    if (counter && !counts && !curve.readsZero)
        addEnergyWarning(curve, sampler, WarningKind::CounterStuck,
                         integral.joules.empty()
                             ? u"the energy counter never advances, so the energy is unknown"_s
                             : u"the energy counter never advances, so the power integral is used"_s);
    if (counts) {
        useCounter(curve, sampler, std::move(walked), integral);
    } else if (!integral.joules.empty()) {
        usePowerIntegral(curve, sampler, std::move(integral), *power);
    } else if (sampler.untimedJoules > 0) {
        curve.method = EnergyCurve::Method::Counter;
        curve.untimedJoules = sampler.untimedJoules;
        addEnergyWarning(curve, sampler, WarningKind::UntimedEnergy,
                         u"the energy counter skipped readings, so it gives the total but no energy for any phase"_s);
    }
    if (!curve.total() && (power || counter) && (sampler.isTimed() || curve.readsZero))
        curve.doubt = u"it gave no reading of power or energy"_s;
    if (!std::isfinite(curve.total().value_or(0)))
        curve.doubt = u"the energy is not finite"_s;
    return curve;
}

EnergyCurve energyCurve(const Sampler& sampler, const Series& series)
{
    if (&series == meterOf(sampler))
        return energyCurve(sampler);
    if (!series.isConsumedPower())
        return {};
    Values joules = integrate(sampler, sampler.times.decoded(), series, series.values.decoded());
    return {.method = joules.empty() ? EnergyCurve::Method::Unknown : EnergyCurve::Method::PowerIntegral,
            .joules = std::move(joules)};
}

} // namespace hws
