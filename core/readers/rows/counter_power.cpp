#include "core/readers/rows/counter_power.h"

#include <cmath>

namespace hws {

void addPowerFromCounter(Sampler& sampler)
{
    const Series* counter = sampler.findSeries(SeriesRole::Energy);
    if (!counter || sampler.findSeries(u"power", u"power_usage") || !sampler.isTimed())
        return;
    const Values joules = counter->values.decoded();
    // A counter moves in ticks, so over a tiny step it gives a false peak.
    const double shortestStep = usualStep(sampler.times) / 4;
    Values watts(joules.size(), std::nan(""));
    std::optional<size_t> last;
    for (size_t sample = 0; sample < joules.size(); ++sample) {
        if (std::isnan(joules[sample]) || (last && joules[sample] == joules[*last]))
            continue;
        const double seconds = last ? sampler.times[sample] - sampler.times[*last] : 0;
        if (seconds > shortestStep && !std::ranges::binary_search(counter->leaps, sample) &&
            joules[sample] > joules[*last] && std::isfinite((joules[sample] - joules[*last]) / seconds))
            std::fill(watts.begin() + std::ptrdiff_t(*last + 1), watts.begin() + std::ptrdiff_t(sample + 1),
                      (joules[sample] - joules[*last]) / seconds);
        last = sample;
    }
    sampler.series.push_back({.group = u"power"_s,
                              .metric = u"power_usage"_s,
                              .unit = u"W"_s,
                              .values = std::move(watts),
                              .role = SeriesRole::Power,
                              .title = u"Power"_s,
                              .recordedName = counter->recordedName,
                              .isMeanSinceLast = true,
                              .isFromCounter = true});
}

Column withPowerOfTwoWrapsMended(const Column& readings)
{
    constexpr size_t neighbours = 5;
    constexpr double mostTimesLarger = 4;
    const Values recorded = readings.decoded();
    Values counter = recorded;
    double added = 0;
    for (size_t sample = 1; sample < counter.size(); ++sample) {
        if (recorded[sample] < recorded[sample - 1] && recorded[sample] >= 0) {
            double largestNearby = 0;
            for (size_t near = std::max(sample, neighbours + 1) - neighbours;
                 near < std::min(sample + neighbours, counter.size()); ++near)
                largestNearby = std::max(largestNearby, recorded[near] - recorded[near - 1]);
            const double modulus = std::exp2(std::ceil(std::log2(recorded[sample - 1])));
            const bool comesBack = sample + 1 < counter.size() && recorded[sample + 1] >= recorded[sample - 1];
            if (!comesBack && largestNearby < modulus / 8 &&
                modulus - recorded[sample - 1] + recorded[sample] <= mostTimesLarger * largestNearby)
                added += modulus;
        }
        counter[sample] += added;
    }
    return counter;
}

} // namespace hws
