#include "core/opening/events/event_clock.h"

#include "core/opening/wall_clock.h"
#include "core/readers/rows/local_time.h"

#include <cmath>
#include <numeric>

namespace hws {
namespace {

void sortByTime(EventList& events)
{
    std::vector<size_t> order(events.times.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](size_t index) { return events.times[index]; });
    EventList sorted;
    for (const size_t index : order) {
        sorted.times.push_back(events.times[index] / microsPerSecond);
        sorted.names << events.names[qsizetype(index)];
    }
    events = std::move(sorted);
}

} // namespace

double dateNearest(double code, double near)
{
    const auto distance = [&](bool isDayFirst) { return std::abs(settledDate(code, isDayFirst).value_or(0) - near); };
    return settledDate(code, distance(true) < distance(false)).value_or(0);
}

ClockedEvents clockedEvents(const std::vector<WrittenEvent>& written, const QString& zone, double near)
{
    using enum Stamp::Kind;
    ClockedEvents events;
    Values local;
    std::vector<size_t> placesOfLocal;
    for (const auto& [time, name] : written) {
        EventList& list = time.kind == Elapsed ? events.elapsed : events.stamped;
        const bool isTimeOfDay = time.kind == TimeOfDay;
        if (time.kind == WithinHour ||
            (time.kind != Elapsed && !list.times.empty() && isTimeOfDay != events.lacksDates))
            throw Error(u"some of its times lack their date or their hour; write Unix time, or whole dates"_s);
        double micros = time.kind == EitherDate ? dateNearest(time.micros, near * microsPerSecond) : time.micros;
        if (isTimeOfDay)
            micros =
                nearestTimeOfDay(micros, list.times.empty() ? microsPerDay : list.times.back() + microsPerDay / 4, {});
        if (time.kind == LocalClock || time.kind == EitherDate) {
            placesOfLocal.push_back(list.times.size());
            local.push_back(micros);
        }
        events.lacksDates |= isTimeOfDay;
        list.times.push_back(micros);
        list.names << name;
    }
    localToUtc(local, zone);
    for (size_t index = 0; index < local.size(); ++index)
        events.stamped.times[placesOfLocal[index]] = local[index];
    events.namesNoZone = events.lacksDates || !local.empty();
    sortByTime(events.elapsed);
    sortByTime(events.stamped);
    return events;
}

std::optional<double> originAmong(const ClockedEvents& events, const Sampler& sampler, const QString& zone)
{
    const Values& times = events.stamped.times;
    const Range sampled = sampler.sampledRange().value_or(Range());
    const double middle = microsPerSecond * (sampled.low + sampled.high) / 2;
    if (sampler.originNs) {
        const double origin = std::round(double(*sampler.originNs) / 1000);
        const double first = times.front() * microsPerSecond;
        const double days = events.lacksDates ? nearestTimeOfDay(first, origin + middle, zone) - first : 0;
        return (origin - days) / microsPerSecond;
    }
    if (!sampler.timeBase.timeOfDay)
        return std::nullopt;
    // A log without a date is taken to be of the day of the newest events.
    const double start = *sampler.timeBase.timeOfDay * microsPerSecond;
    const double near = times.back() * microsPerSecond;
    return (nearestTimeOfDay(start + middle, near, events.lacksDates ? QString() : zone) - middle) / microsPerSecond;
}

} // namespace hws
