#include "core/analysis/energy/lapse.h"

#include "core/analysis/energy/frozen_power.h"

#include <cmath>

namespace hws {
namespace {

/// In a table whose columns take turns, each is empty in most rows.
double usualSpacing(const Values& times, const Values& values)
{
    constexpr size_t fewestReadings = 10;
    Values read;
    for (size_t sample = 0; sample < times.size(); ++sample) {
        if (!std::isnan(values[sample]))
            read.push_back(times[sample]);
    }
    return usualStep(read.size() < fewestReadings ? times : read);
}

void addMissingReadings(std::vector<Lapse>& lapses, const Sampler& sampler, const Values& times, const Values& values)
{
    const bool hasHoles = sampler.pausesAreHoles && !sampler.resumptions.empty();
    if (!hasHoles && std::ranges::none_of(values, [](double value) { return std::isnan(value); }))
        return;
    const double spacing = usualSpacing(times, values);
    const double allowed = spacing > 1.5 * usualStep(times) ? spacing : 0;
    std::optional<size_t> last;
    for (size_t sample = 0; sample < times.size(); ++sample) {
        if (std::isnan(values[sample]))
            continue;
        const Range gap{times[last.value_or(0)], times[sample]};
        if (!last && gap.span() > allowed)
            lapses.push_back({gap, Lapse::Cause::NoReadingsAtAnEnd});
        else if (last && (sample > *last + 1 || (hasHoles && sampler.followsPause(sample))) &&
                 gap.span() > 1.5 * spacing)
            lapses.push_back({Range{gap.low + spacing / 2, gap.high - spacing / 2}});
        last = sample;
    }
    if (last && times.back() - times[*last] > allowed)
        lapses.push_back({Range{times[*last], times.back()}, Lapse::Cause::NoReadingsAtAnEnd});
}

/// A single zero is no fault: a sensor that derives power from differences reports 0 as its first reading.
void addZeroReadings(std::vector<Lapse>& lapses, const Values& times, const Values& values)
{
    if (std::ranges::count(values, 0.0) < 2)
        return;
    const auto halfwayTo = [&](size_t sample) {
        return (times[std::max<size_t>(sample, 1) - 1] + times[std::min(sample, times.size() - 1)]) / 2;
    };
    for (size_t first = 0, end = 1; first < values.size(); first = end++) {
        if (values[first] != 0)
            continue;
        while (end < values.size() && !(values[end] > 0))
            ++end;
        lapses.push_back({Range{halfwayTo(first), halfwayTo(end)}, Lapse::Cause::ZeroPower,
                          end == values.size() && end - first > 1});
    }
}

} // namespace

void putInOrder(std::vector<Lapse>& lapses)
{
    std::ranges::stable_sort(lapses, {}, [](const Lapse& lapse) { return lapse.time.low; });
    double covered = -std::numeric_limits<double>::infinity();
    for (Lapse& lapse : lapses) {
        lapse.time.low = std::max(lapse.time.low, covered);
        covered = lapse.time.high = std::max(lapse.time.high, covered);
    }
}

std::vector<Lapse> powerLapses(const Sampler& sampler, const Values& times, const Values& watts)
{
    std::vector<Lapse> lapses;
    addMissingReadings(lapses, sampler, times, watts);
    addZeroReadings(lapses, times, watts);
    for (const Range frozen : frozenStretches(times, watts))
        lapses.push_back({frozen, Lapse::Cause::PowerFroze});
    putInOrder(lapses);
    return lapses;
}

} // namespace hws
