#include "core/analysis/lapse.h"

#include <cmath>

namespace hws {
namespace {

constexpr double mostMissingShare = 0.05;

QString lapseText(const Lapse& lapse, bool isOneOfMany)
{
    const QString when = (isOneOfMany ? u"for over 5% of the time, as from %1 to %2"_s : u"from %1 to %2"_s)
                             .arg(quantityText(lapse.time.low, u"s"_s), quantityText(lapse.time.high, u"s"_s));
    switch (lapse.cause) {
    case Lapse::Cause::ZeroPower:
        return u"the power reads 0 W "_s + when;
    case Lapse::Cause::CounterFell:
        return u"the energy counter falls or leaps, and no power bridges it "_s + when;
    case Lapse::Cause::CounterFroze:
        return u"the energy counter stands still, and no power bridges it "_s + when;
    case Lapse::Cause::EndedEarly:
        return u"the samples end at %1, and the recording at %2"_s.arg(quantityText(lapse.time.low, u"s"_s),
                                                                       quantityText(lapse.time.high, u"s"_s));
    default:
        return u"readings are missing "_s + when;
    }
}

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

void addMissingReadings(std::vector<Lapse>& lapses, const Sampler& sampler, const Column& readings)
{
    const bool hasHoles = sampler.pausesAreHoles && !sampler.resumptions.empty();
    if (!hasHoles && !readings.hasGaps())
        return;
    const Values times = sampler.times.decoded();
    const Values values = readings.decoded();
    const double spacing = usualSpacing(times, values);
    const double allowed = spacing > 1.5 * usualStep(times) ? spacing : 0;
    std::optional<size_t> last;
    for (size_t sample = 0; sample < times.size(); ++sample) {
        if (std::isnan(values[sample]))
            continue;
        const Range gap{times[last.value_or(0)], times[sample]};
        if (!last && gap.span() > allowed)
            lapses.push_back({gap});
        else if (last && (sample > *last + 1 || (hasHoles && sampler.followsPause(sample))) &&
                 gap.span() > 1.5 * spacing)
            lapses.push_back({Range{gap.low + spacing / 2, gap.high - spacing / 2}});
        last = sample;
    }
    if (last && times.back() - times[*last] > allowed)
        lapses.push_back({Range{times[*last], times.back()}});
}

/// One zero is let pass: a sensor that works from differences begins with it.
void addZeroReadings(std::vector<Lapse>& lapses, const Column& times, const Column& readings)
{
    const Values values = readings.extremes().value_or(Range()).low > 0 ? Values() : readings.decoded();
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

QString doubtFromLapses(const std::vector<Lapse>& lapses, const std::vector<Range>& stretches)
{
    double whole = 0;
    double missing = 0;
    const Lapse* longest = nullptr;
    for (const Range stretch : stretches) {
        whole += stretch.span();
        for (auto lapse =
                 std::ranges::upper_bound(lapses, stretch.low, {}, [](const Lapse& each) { return each.time.high; });
             lapse != lapses.end() && lapse->time.low < stretch.high; ++lapse) {
            if (lapse->isLost)
                return lapseText(*lapse, false);
            if (lapse->cause == Lapse::Cause::CounterGap && stretch.contains(lapse->time.low) &&
                stretch.contains(lapse->time.high))
                continue;
            missing += lapse->time.overlap(stretch);
            longest = longest && longest->time.span() >= lapse->time.span() ? longest : &*lapse;
        }
    }
    return longest && missing > mostMissingShare * whole
               ? lapseText(*longest, longest->time.span() <= mostMissingShare * whole)
               : QString();
}

void putInOrder(std::vector<Lapse>& lapses)
{
    std::ranges::stable_sort(lapses, {}, [](const Lapse& lapse) { return lapse.time.low; });
    double covered = -std::numeric_limits<double>::infinity();
    for (Lapse& lapse : lapses) {
        lapse.time.low = std::max(lapse.time.low, covered);
        covered = lapse.time.high = std::max(lapse.time.high, covered);
    }
}

std::vector<Lapse> powerLapses(const Sampler& sampler, const Series& power)
{
    std::vector<Lapse> lapses;
    addMissingReadings(lapses, sampler, power.values);
    addZeroReadings(lapses, sampler.times, power.values);
    putInOrder(lapses);
    return lapses;
}

std::vector<Lapse> unsampledEnds(const Sampler& sampler)
{
    constexpr size_t recentSteps = 8;
    constexpr double shortestWait = 0.5;
    const Column& times = sampler.times;
    if (!sampler.expected.first || times.empty())
        return {};
    const Range expected{sampler.expected.first->time, sampler.expected.last->time};
    // A sampler finishes its step before it stops.
    double step = 0;
    for (size_t sample = std::max(times.size(), recentSteps + 1) - recentSteps; sample < times.size(); ++sample)
        step = sampler.followsPause(sample) ? step : std::max(step, times[sample] - times[sample - 1]);
    const double allowed = std::max({1.75 * step, shortestWait, mostMissingShare * expected.span()});
    std::vector<Lapse> ends;
    if (times.front() - expected.low > allowed)
        ends.push_back({Range{expected.low, times.front()}, Lapse::Cause::NoReadings, true});
    if (expected.high - times.back() > allowed)
        ends.push_back({Range{times.back(), expected.high}, Lapse::Cause::EndedEarly, true});
    return ends;
}

} // namespace hws
