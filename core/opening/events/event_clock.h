#pragma once

#include "core/model/run.h"
#include "core/opening/events/own_events.h"
#include "core/readers/events_file.h"

namespace hws {

/// The events of one file, sorted by the clock that they are on.
struct ClockedEvents {
    /// Seconds from the start of whichever run they are given to.
    EventList elapsed;
    /// Seconds since 1970. Times of day lie on the first days of it.
    EventList stamped;
    bool lacksDates = false;
    /// Some stamps name no zone, and were read in the one that was given.
    bool namesNoZone = false;
};

/// Of a date that reads two ways, the one nearer to `near`. All are in microseconds.
double dateNearest(double code, double near);

/// `near` is a moment of the runs, in seconds since 1970, which settles dates that read two ways. Throws Error.
ClockedEvents clockedEvents(const std::vector<WrittenEvent>& written, const QString& zone, double near);

/// Where the sampler's time 0 lies among the stamped events; nothing for a sampler without any clock.
std::optional<double> originAmong(const ClockedEvents& events, const Sampler& sampler, const QString& zone);

} // namespace hws
