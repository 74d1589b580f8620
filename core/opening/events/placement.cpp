#include "core/opening/events/placement.h"

#include "core/opening/wall_clock.h"

#include <cmath>

namespace hws {
namespace {

constexpr double forEver = std::numeric_limits<double>::infinity();

void leaveOut(Run& run, const EventFile& file, WarningKind kind, const QString& message)
{
    run.warnings.push_back({kind, 0, message.arg(run.label), file.path});
}

} // namespace

RecordedTimes::RecordedTimes(const std::vector<Run>& runs)
{
    for (const Run& run : runs) {
        if (const std::optional<Range> time = wallClockOf(run)) {
            m_starts.push_back(time->low);
            m_ends.push_back(time->high);
        }
    }
    std::ranges::sort(m_starts);
    std::ranges::sort(m_ends);
}

bool RecordedTimes::covers(double time) const
{
    return std::ranges::upper_bound(m_starts, time) - m_starts.begin() >
           std::ranges::lower_bound(m_ends, time) - m_ends.begin();
}

Range RecordedTimes::roomAround(Range own) const
{
    // A job's first event may come just before its logger's first row.
    const auto upTo = [](double gap) { return std::max(gap / 2, gap - 60); };
    const auto next = std::ranges::upper_bound(m_starts, own.high);
    const auto previous = std::ranges::lower_bound(m_ends, own.low);
    return {previous == m_ends.begin() ? -forEver : -upTo(own.low - *std::prev(previous)),
            next == m_starts.end() ? forEver : upTo(*next - own.high)};
}

bool takesEvents(Run& run, const EventFile& file)
{
    if (!sampledRangeOf(run.samplers))
        leaveOut(run, file, WarningKind::Ignored, u"%1 has no samples, so the events are left out"_s);
    else if (!std::ranges::all_of(run.samplers, &Sampler::isTimed))
        leaveOut(run, file, WarningKind::NoTime, u"%1 has no times, so the events are left out; give --interval"_s);
    else
        return true;
    return false;
}

Placement::Placement(Run& run, const ClockedEvents& events, const QString& zone, const RecordedTimes& recorded)
    : m_run(run)
    , m_recorded(recorded)
    , m_room{-forEver, forEver}
{
    for (const Sampler& sampler : run.samplers) {
        m_origins.push_back(originAmong(events, sampler, zone));
        if (!m_origins.back() || sampler.times.empty())
            continue;
        const Range own = sampler.sampledRange()->shifted(*m_origins.back());
        m_sampled = m_sampled.value_or(own).united(own);
        m_slack = std::max({m_slack, 3 * usualStep(sampler.times), 0.05 * own.span()});
    }
    if (const std::optional<Range> clock = wallClockOf(run))
        m_room = recorded.roomAround(*clock);
}

bool Placement::hasClock(const EventFile& file)
{
    if (!m_sampled)
        leaveOut(m_run, file, WarningKind::NoTime,
                 u"%1 has no wall clock, so the events are left out; give their times as seconds from its start"_s);
    return m_sampled.has_value();
}

size_t Placement::firstPlaced() const
{
    return size_t(std::ranges::find_if(m_origins, [](std::optional<double> origin) { return origin.has_value(); }) -
                  m_origins.begin());
}

std::optional<double> Placement::settleZone(const ClockedEvents& events, const EventFile& file,
                                            std::optional<Range> known)
{
    const bool mayMoveEvents = events.namesNoZone && file.timeZone.isEmpty();
    Values shifts = mayMoveEvents || (namesNoZone(m_run) && !known) ? likelyShifts(events) : Values();
    if (known && shifts.size() > 1) {
        const auto distance = [&](double shift) {
            return std::abs(events.stamped.times[ownOf(events.stamped, shift).first] + shift - known->low);
        };
        shifts = {std::ranges::min(shifts, {}, distance)};
    }
    if (shifts.size() > 1)
        m_run.statedCompleteness.doubtBoth(
            u"its events fit it in several time zones; give --time-zone FILE=ZONE for the log or the events"_s);
    const double shift = shifts.size() == 1 ? shifts.front() : 0;
    if (ownOf(events.stamped, shift).isEmpty())
        return std::nullopt;
    if (shift != 0 && mayMoveEvents) {
        m_run.notes << zoneShiftNote(file.path, shift, u"the samples"_s);
        return shift;
    }
    if (shift != 0)
        moveRun(-shift);
    else if (!events.namesNoZone)
        noteAssumedZone(m_run);
    return 0;
}

EventSlice Placement::ownOf(const EventList& events, double shift) const
{
    const Range time = sampled().shifted(-shift);
    return ownEvents(events, time, {time.low + m_room.low, time.high + m_room.high});
}

void Placement::warnOfNoEvent(const EventList& events, const EventFile& file)
{
    // Events close by that no input covers are of the job that the logger was meant to record.
    constexpr double anHour = 3600;
    const Range near{sampled().low + std::max(m_room.low, -anHour), sampled().high + std::min(m_room.high, anHour)};
    if (!eventsInside(events, near).isEmpty())
        m_run.statedCompleteness.doubtBoth(u"its samples miss the events that lie within an hour of them"_s);
    const double first = events.times.front() - sampled().low;
    leaveOut(m_run, file, WarningKind::NoOverlap,
             u"no event falls into %1; the first is "_s + quantityText(std::abs(first), u"s"_s) +
                 (first < 0 ? u" before"_s : u" after"_s) +
                 u" its start, so give --time-zone FILE=ZONE if the log or the events are in local time"_s);
}

bool Placement::fitsAt(const EventList& events, double shift) const
{
    const EventSlice own = ownOf(events, shift);
    const Range wide = Range{sampled().low - m_slack, sampled().high + m_slack}.shifted(-shift);
    return !own.isEmpty() && wide.contains(events.times[own.first]) && wide.contains(events.times[own.end - 1]);
}

/// Empty where the zones stay as they are.
Values Placement::likelyShifts(const ClockedEvents& events) const
{
    const EventList& stamped = events.stamped;
    if (fitsAt(stamped, 0))
        return {};
    const EventSlice asWritten = ownOf(stamped, 0);
    const auto areFree = [&](EventSlice some) {
        if (some.isEmpty())
            return false;
        if (!asWritten.isEmpty())
            return some.first < asWritten.end && asWritten.first < some.end;
        return events.lacksDates || !m_recorded.covers(stamped.times[some.first]);
    };
    const auto meets = [&](double shift) { return areFree(eventsInside(stamped, sampled().shifted(-shift))); };
    Values shifts = zoneShiftsThat([&](double shift) { return meets(shift) && fitsAt(stamped, shift); });
    if (!shifts.empty() || !asWritten.isEmpty())
        return shifts;
    // A log that is both cut short and in another zone fits nowhere, but meets its events or lies close to them.
    shifts = zoneShiftsThat(meets);
    return shifts.empty() ? zoneShiftsThat([&](double shift) { return areFree(ownOf(stamped, shift)); }) : shifts;
}

void Placement::moveRun(double seconds)
{
    moveOnWallClock(m_run, seconds);
    m_run.notes << zoneShiftNote(m_run.sources.front().path, seconds, u"the events"_s);
    m_sampled = sampled().shifted(seconds);
    for (std::optional<double>& origin : m_origins) {
        if (origin)
            *origin += seconds;
    }
}

} // namespace hws
