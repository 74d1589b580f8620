#include "core/opening/events/own_events.h"

#include <QSet>

namespace hws {
namespace {

constexpr double aMinute = 60;

bool endsAJob(const QString& name)
{
    static const QStringList words{u"end"_s, u"done"_s, u"stop"_s, u"finish"_s, u"finished"_s, u"exit"_s};
    return words.contains(name, Qt::CaseInsensitive);
}

/// Tells where one run's events end and another's begin, from what the events inside the samples look like.
class Sequence
{
public:
    Sequence(const EventList& events, EventSlice inside, Range sampled)
        : m_events(events)
        , m_longPause(std::max(aMinute, 2 * sampled.span()))
    {
        int beginnings = 0;
        double longestGap = 0;
        for (size_t index = inside.first; index < inside.end; ++index) {
            m_seen.insert(nameAt(index));
            beginnings += nameAt(index) == events.names.front() ? 1 : 0;
            longestGap = index > inside.first ? std::max(longestGap, gapBefore(index)) : 0;
        }
        // Where the first name comes again and again, it begins an iteration and not a run.
        if (beginnings > 1)
            m_longestIteration = 2 * longestGap;
    }

    /// Whether the event at `later` and the one before it are of one run. `outer` is the one that is yet to be taken.
    bool takes(size_t later, size_t outer)
    {
        const double gap = gapBefore(later);
        if (nameAt(later) == m_events.names.front() && !(gap <= m_longestIteration))
            return false;
        if (gap > m_longPause && (m_seen.contains(nameAt(outer)) || endsAJob(nameAt(later - 1))))
            return false;
        m_seen.insert(nameAt(outer));
        return true;
    }

private:
    const QString& nameAt(size_t index) const { return m_events.names[qsizetype(index)]; }
    double gapBefore(size_t index) const { return m_events.times[index] - m_events.times[index - 1]; }

    const EventList& m_events;
    double m_longPause;
    std::optional<double> m_longestIteration;
    QSet<QString> m_seen;
};

/// With no event inside the samples, the nearest one is theirs if it is close, or if it and the one on the other side
/// are of one run.
EventSlice nearestEvent(const EventList& events, size_t next, Range sampled, Range room)
{
    const bool hasBefore = next > 0 && room.contains(events.times[next - 1]);
    const bool hasAfter = next < events.times.size() && room.contains(events.times[next]);
    if (hasBefore && hasAfter && Sequence(events, {}, sampled).takes(next, next))
        return {next - 1, next};
    const double close = std::max(aMinute, sampled.span());
    if (hasBefore && sampled.low - events.times[next - 1] <= close && !endsAJob(events.names[qsizetype(next - 1)]))
        return {next - 1, next};
    if (hasAfter && events.times[next] - sampled.high <= close)
        return {next, next + 1};
    return {};
}

} // namespace

EventSlice eventsInside(const EventList& events, Range sampled)
{
    return {size_t(std::ranges::lower_bound(events.times, sampled.low) - events.times.begin()),
            size_t(std::ranges::upper_bound(events.times, sampled.high) - events.times.begin())};
}

EventSlice ownEvents(const EventList& events, Range sampled, Range room)
{
    EventSlice own = eventsInside(events, sampled);
    if (own.isEmpty())
        own = nearestEvent(events, own.first, sampled, room);
    if (own.isEmpty())
        return own;
    Sequence sequence(events, own, sampled);
    while (own.end < events.times.size() && room.contains(events.times[own.end]) && sequence.takes(own.end, own.end))
        ++own.end;
    while (own.first > 0 && room.contains(events.times[own.first - 1]) && sequence.takes(own.first, own.first - 1))
        --own.first;
    return own;
}

} // namespace hws
