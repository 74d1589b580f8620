#pragma once

#include "core/model/run.h"

namespace hws {

/// From the first sample or operation to the last, in seconds since 1970; nothing for a run that has no date.
std::optional<Range> wallClockOf(const Run& run);

/// They share some time, so they may be parts of one run.
bool overlapInTime(const Run& first, const Run& second);

/// The moment nearest to `near` at which the clocks of the zone show that time of day. All are in microseconds.
double nearestTimeOfDay(double timeOfDay, double near, const QString& zone);

/// Where a local clock is set against UTC, says that no zone was given for it.
void noteAssumedZone(Run& run);

} // namespace hws
