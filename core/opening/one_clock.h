#pragma once

#include "core/model/run.h"

namespace hws {

// What joining and merging share. Each part is the run of one file.

/// Every sampler of it has a date.
bool hasWallClock(const Run& part);

/// Counts the part's times from another moment, in nanoseconds since 1970.
void shiftToOrigin(Run& part, qint64 originNs);

/// The one difference between zones that lays `own` beside `anchor`; nothing where it lies there already.
std::optional<double> zoneShiftBeside(Range own, Range anchor);

/// Counts the times of all parts from the earliest start. A part whose stamps name no zone first takes the zone that
/// puts it beside the others, and one that still lies apart gets a warning. Each part has a wall clock.
void putOnOneClock(std::vector<Run>& parts);

/// Moves the part's samplers, files and doubts into the run.
void absorb(Run& run, Run part);

} // namespace hws
