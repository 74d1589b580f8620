#pragma once

#include "core/opening/events/event_clock.h"
#include "core/readers/program_log/written_log.h"

namespace hws {

/// The lines of one file whose stamps are written alike, and so are in one zone.
struct ClockedLines {
    size_t file = 0;
    bool lacksYear = false;
    /// Seconds since 1970, in order.
    Values times;
    std::vector<quint32> lines;
    /// Enough of them to tell where a job begins and ends.
    ClockedEvents outline;
};

/// `near` is a moment of the runs, which gives a stamp the year or the date that it lacks. Throws Error.
ClockedLines clockedLines(WrittenLog::Clock written, const LogText& text, const QString& zone, double near);

/// Both are parallel, and come out in time order.
void sortLines(Values& times, std::vector<quint32>& lines);

} // namespace hws
