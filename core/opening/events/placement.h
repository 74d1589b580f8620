#pragma once

#include "core/opening/events/event_clock.h"

namespace hws {

/// When the inputs were recorded, on the wall clock.
class RecordedTimes
{
public:
    explicit RecordedTimes(const std::vector<Run>& runs);

    double any() const { return m_starts.empty() ? 0 : m_starts.front(); }
    bool covers(double time) const;
    /// How far before and after `own` events can be its own. An input that overlaps it is of the same job.
    Range roomAround(Range own) const;

private:
    Values m_starts;
    Values m_ends;
};

/// Warns where the run has no times to lay events over.
bool takesEvents(Run& run, const EventFile& file);

/// Lays stamped events over one run.
class Placement
{
public:
    /// `events` give a date to a run that has none.
    Placement(Run& run, const ClockedEvents& events, const QString& zone, const RecordedTimes& recorded);

    /// Warns where it has none. All else needs one.
    bool hasClock(const EventFile& file);
    /// On the wall clock.
    Range sampled() const { return m_sampled.value(); }
    /// The sampler's time 0 on the wall clock; nothing where it has no clock.
    std::optional<double> originOf(size_t sampler) const { return m_origins[sampler]; }
    size_t firstPlaced() const;

    /// Finds the zone in which the events meet the run, and returns what to add to their times; nothing where they do
    /// not. Where only the run's zone is open, the run moves instead. `known` is the time of events that are placed
    /// already: the run then stays, and of several zones the nearest to them is taken.
    std::optional<double> settleZone(const ClockedEvents& events, const EventFile& file,
                                     std::optional<Range> known = std::nullopt);
    /// The run's own, once `shift` is added to them.
    EventSlice ownOf(const EventList& events, double shift) const;
    void warnOfNoEvent(const EventList& events, const EventFile& file);

private:
    bool fitsAt(const EventList& events, double shift) const;
    Values likelyShifts(const ClockedEvents& events) const;
    void moveRun(double seconds);

    Run& m_run;
    const RecordedTimes& m_recorded;
    /// For each sampler.
    std::vector<std::optional<double>> m_origins;
    std::optional<Range> m_sampled;
    /// How far an event may lie outside the samples, and still count as among them.
    double m_slack = 2;
    /// From the ends of the samples.
    Range m_room;
};

} // namespace hws
