#include "core/readers/failed_power.h"

#include "core/readers/units.h"

#include <cmath>

namespace hws {
namespace {

/// More odd readings in a row than this are taken as real, and not as a fault of the sensor.
constexpr size_t longestSlip = 3;

/// A reading is a spike only above both.
struct SpikeRule {
    double leastWatts = 0;
    double timesUsual = 0;
};

SpikeRule spikeRuleOf(const Sampler& sampler)
{
    // An instant reading may well exceed the limit, but not twofold.
    if (const std::optional<double> limit = powerLimitOf(sampler))
        return {2.5 * *limit, 2};
    const DeviceKind kind = sampler.hardware.kind;
    if (kind == DeviceKind::Gpu || kind == DeviceKind::Cpu || kind == DeviceKind::Memory)
        return {1800, 4};
    return {3000, 10};
}

/// Calls visit(first, end) for each stretch of readings that all meet the condition.
template <typename Condition, typename Visit>
void forEachStretch(const Values& watts, Condition condition, Visit visit)
{
    for (size_t first = 0; first < watts.size(); ++first) {
        if (!condition(watts[first]))
            continue;
        size_t end = first + 1;
        while (end < watts.size() && condition(watts[end]))
            ++end;
        visit(first, end);
        first = end;
    }
}

void dropStretch(Values& watts, size_t first, size_t end)
{
    std::fill(watts.begin() + std::ptrdiff_t(first), watts.begin() + std::ptrdiff_t(end), std::nan(""));
}

double usualReading(Values watts)
{
    std::erase_if(watts, [](double reading) { return !(reading > 0); });
    return lowerMedian(std::move(watts));
}

void dropSpikes(Values& watts, SpikeRule rule)
{
    const double highest = std::max(rule.leastWatts, rule.timesUsual * usualReading(watts));
    forEachStretch(
        watts, [&](double reading) { return reading > highest; },
        [&](size_t first, size_t end) {
            const double before = first > 0 ? watts[first - 1] : 0;
            const double after = end < watts.size() ? watts[end] : 0;
            const bool standsAlone =
                end - first <= longestSlip && !(rule.timesUsual * std::fmax(before, after) > watts[first]);
            if (standsAlone || watts[first] > 5 * highest)
                dropStretch(watts, first, end);
        });
}

/// A rail that draws next to nothing does read 0 now and then.
void dropLoneZeros(Values& watts)
{
    constexpr double clearlyOn = 3;
    forEachStretch(
        watts, [](double reading) { return reading == 0; },
        [&](size_t first, size_t end) {
            if (end - first <= longestSlip && first > 0 && end < watts.size() && watts[first - 1] > clearlyOn &&
                watts[end] > clearlyOn)
                dropStretch(watts, first, end);
        });
}

qint64 gapCount(const Values& watts)
{
    return std::ranges::count_if(watts, [](double reading) { return std::isnan(reading); });
}

} // namespace

std::optional<double> powerLimitOf(const Sampler& sampler)
{
    const Fact* limit = findFact(sampler.facts, FactRole::PowerLimit);
    const std::optional<UnitScale> scale = limit ? unitScale(limit->unit, u"W") : std::nullopt;
    return scale && limit->value.toDouble() > 0 ? std::optional((*scale)(limit->value.toDouble())) : std::nullopt;
}

qint64 dropFailedPower(const Sampler& sampler, Series& power)
{
    constexpr double terawatt = 1e12;
    const SpikeRule rule = spikeRuleOf(sampler);
    const std::optional<Range> extremes = power.values.extremes();
    if (!extremes || (extremes->low > 0 && extremes->high <= rule.leastWatts))
        return 0;
    Values watts = power.values.decoded();
    const qint64 gapsBefore = gapCount(watts);
    // Intel writes -1 for a failed read.
    std::ranges::replace_if(watts, [](double reading) { return reading < 0 || reading > terawatt; }, std::nan(""));
    dropSpikes(watts, rule);
    dropLoneZeros(watts);
    const qint64 dropped = gapCount(watts) - gapsBefore;
    if (dropped > 0)
        power.values = std::move(watts);
    return dropped;
}

} // namespace hws
