#include "core/opening/events/add_events.h"

#include "core/opening/events/event_clock.h"
#include "core/opening/read.h"
#include "core/opening/wall_clock.h"

#include <cmath>
#include <map>

namespace hws {
namespace {

constexpr double forEver = std::numeric_limits<double>::infinity();

/// When the inputs were recorded, on the wall clock.
class RecordedTimes
{
public:
    explicit RecordedTimes(const std::vector<Run>& runs)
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

    double any() const { return m_starts.empty() ? 0 : m_starts.front(); }

    bool covers(double time) const
    {
        return std::ranges::upper_bound(m_starts, time) - m_starts.begin() >
               std::ranges::lower_bound(m_ends, time) - m_ends.begin();
    }

    /// How far before and after `own` events can be its own. An input that overlaps it is of the same job.
    Range roomAround(Range own) const
    {
        // A job's first event may come just before its logger's first row.
        const auto upTo = [](double gap) { return std::max(gap / 2, gap - 60); };
        const auto next = std::ranges::upper_bound(m_starts, own.high);
        const auto previous = std::ranges::lower_bound(m_ends, own.low);
        return {previous == m_ends.begin() ? -forEver : -upTo(own.low - *std::prev(previous)),
                next == m_starts.end() ? forEver : upTo(*next - own.high)};
    }

private:
    Values m_starts;
    Values m_ends;
};

/// Lays the stamped events of one file over one run.
class Placement
{
public:
    Placement(Run& run, const ClockedEvents& events, const EventFile& file, const QString& zone,
              const RecordedTimes& recorded)
        : m_run(run)
        , m_events(events)
        , m_file(file)
        , m_recorded(recorded)
    {
        std::optional<Range> sampled;
        for (const Sampler& sampler : run.samplers) {
            m_origins.push_back(originAmong(events, sampler, zone));
            if (!m_origins.back() || sampler.times.empty())
                continue;
            const Range own = sampler.sampledRange()->shifted(*m_origins.back());
            sampled = sampled.value_or(own).united(own);
            m_slack = std::max({m_slack, 3 * usualStep(sampler.times), 0.05 * own.span()});
        }
        m_sampled = sampled;
        if (const std::optional<Range> clock = wallClockOf(run))
            m_room = recorded.roomAround(*clock);
    }

    void place()
    {
        if (!m_sampled)
            return warn(
                WarningKind::NoTime,
                u"%1 has no wall clock, so the events are left out; give their times as seconds from its start"_s);
        const bool mayMoveEvents = m_events.namesNoZone && m_file.timeZone.isEmpty();
        const Values shifts = mayMoveEvents || namesNoZone(m_run) ? likelyShifts() : Values();
        const double shift = shifts.size() == 1 ? shifts.front() : 0;
        const EventSlice own = ownAt(shift);
        if (shifts.size() > 1)
            m_run.statedCompleteness.doubtBoth(
                u"its events fit it in several time zones; give --time-zone FILE=ZONE for the log or the events"_s);
        if (own.isEmpty()) {
            doubtIfItMissedAJob();
            return warnOfNoEvent();
        }
        for (size_t index = 0; index < m_origins.size(); ++index) {
            if (m_origins[index])
                give(m_run.samplers[index], m_events.stamped, own, *m_origins[index] + shift);
        }
        if (shift != 0 && mayMoveEvents) {
            m_run.notes << zoneShiftNote(m_file.path, -shift, u"the samples"_s);
        } else if (shift != 0) {
            moveOnWallClock(m_run, shift);
            m_run.notes << zoneShiftNote(m_run.sources.front().path, shift, u"the events"_s);
        } else if (!m_events.namesNoZone) {
            noteAssumedZone(m_run);
        }
    }

    static void give(Sampler& sampler, const EventList& events, EventSlice own, double origin)
    {
        const auto timeOf = [&](size_t index) { return std::round((events.times[index] - origin) * 1e6) / 1e6; };
        for (size_t index = own.first; index < own.end; ++index)
            sampler.events.push_back({events.names[qsizetype(index)], timeOf(index)});
        sampler.expected.widen({timeOf(own.first), timeOf(own.end - 1)}, Witness::Events);
    }

private:
    /// `shift` is added to the run's clock.
    EventSlice ownAt(double shift) const
    {
        const Range sampled = m_sampled->shifted(shift);
        return ownEvents(m_events.stamped, sampled, {sampled.low + m_room.low, sampled.high + m_room.high});
    }

    bool fitsAt(double shift) const
    {
        const EventSlice own = ownAt(shift);
        const Range wide = Range{m_sampled->low - m_slack, m_sampled->high + m_slack}.shifted(shift);
        const Values& times = m_events.stamped.times;
        return !own.isEmpty() && wide.contains(times[own.first]) && wide.contains(times[own.end - 1]);
    }

    /// Empty where the zones stay as they are.
    Values likelyShifts() const
    {
        if (fitsAt(0))
            return {};
        const EventSlice asWritten = ownAt(0);
        const auto areFree = [&](EventSlice events) {
            if (events.isEmpty())
                return false;
            if (!asWritten.isEmpty())
                return events.first < asWritten.end && asWritten.first < events.end;
            return m_events.lacksDates || !m_recorded.covers(m_events.stamped.times[events.first]);
        };
        const auto meets = [&](double shift) {
            return areFree(eventsInside(m_events.stamped, m_sampled->shifted(shift)));
        };
        Values shifts = zoneShiftsThat([&](double shift) { return meets(shift) && fitsAt(shift); });
        if (!shifts.empty() || !asWritten.isEmpty())
            return shifts;
        // A log that is both cut short and in another zone fits nowhere, but meets its events or lies close to them.
        shifts = zoneShiftsThat(meets);
        return shifts.empty() ? zoneShiftsThat([&](double shift) { return areFree(ownAt(shift)); }) : shifts;
    }

    void warn(WarningKind kind, const QString& message)
    {
        m_run.warnings.push_back({kind, 0, message.arg(m_run.label), m_file.path});
    }

    /// Events close by that no input covers are of the job that the logger was meant to record.
    void doubtIfItMissedAJob()
    {
        constexpr double anHour = 3600;
        const Range near{m_sampled->low + std::max(m_room.low, -anHour),
                         m_sampled->high + std::min(m_room.high, anHour)};
        if (!eventsInside(m_events.stamped, near).isEmpty())
            m_run.statedCompleteness.doubtBoth(u"its samples miss the events that lie within an hour of them"_s);
    }

    void warnOfNoEvent()
    {
        const double first = m_events.stamped.times.front() - m_sampled->low;
        warn(WarningKind::NoOverlap,
             u"no event falls into %1; the first is "_s + quantityText(std::abs(first), u"s"_s) +
                 (first < 0 ? u" before"_s : u" after"_s) +
                 u" its start, so give --time-zone FILE=ZONE if the log or the events are in local time"_s);
    }

    Run& m_run;
    const ClockedEvents& m_events;
    const EventFile& m_file;
    const RecordedTimes& m_recorded;
    /// For each sampler.
    std::vector<std::optional<double>> m_origins;
    std::optional<Range> m_sampled;
    /// How far an event may lie outside the samples, and still count as among them.
    double m_slack = 2;
    /// From the ends of the samples.
    Range m_room{-forEver, forEver};
};

void addEventsOfFile(Run& run, const ClockedEvents& events, const EventFile& file, const QString& zone,
                     const RecordedTimes& recorded)
{
    const auto leaveOut = [&](WarningKind kind, const QString& message) {
        run.warnings.push_back({kind, 0, message.arg(run.label), file.path});
    };
    if (!sampledRangeOf(run.samplers))
        return leaveOut(WarningKind::Ignored, u"%1 has no samples, so the events are left out"_s);
    if (!std::ranges::all_of(run.samplers, &Sampler::isTimed))
        return leaveOut(WarningKind::NoTime, u"%1 has no times, so the events are left out; give --interval"_s);
    if (const size_t count = events.elapsed.times.size(); count > 0) {
        for (Sampler& sampler : run.samplers)
            Placement::give(sampler, events.elapsed, {0, count}, 0);
    }
    if (!events.stamped.times.empty())
        Placement(run, events, file, zone, recorded).place();
}

} // namespace

void addEvents(std::vector<Run>& runs, LoadProgress* progress)
{
    struct ReadEvents {
        Source source;
        std::vector<WrittenEvent> written;
        /// By zone.
        std::map<QString, ClockedEvents> clocked;
    };
    const auto hasEvents = [](const Run& run) { return !run.sources.front().log.eventFiles.empty(); };
    if (std::ranges::none_of(runs, hasEvents))
        return;
    const RecordedTimes recorded(runs);
    std::map<QString, ReadEvents> read;
    for (Run& run : runs) {
        Source& source = run.sources.front();
        for (const EventFile& file : source.log.eventFiles) {
            const auto [entry, isNew] = read.try_emplace(file.path);
            ReadEvents& events = entry->second;
            if (isNew) {
                Input input = openCompanion(source, file.path, progress);
                events.written = readEvents(input);
                events.source = *std::ranges::find(source.companions, file.path, &Source::path);
            }
            std::erase_if(source.companions, [&](const Source& each) { return each.path == file.path; });
            source.companions.push_back(events.source);

            const QString zone = file.timeZone.isEmpty() ? source.log.timeZone : file.timeZone;
            if (!events.clocked.contains(zone))
                events.clocked[zone] =
                    locatingErrors(file.path, [&] { return clockedEvents(events.written, zone, recorded.any()); });
            addEventsOfFile(run, events.clocked[zone], file, zone, recorded);
        }
    }
}

} // namespace hws
