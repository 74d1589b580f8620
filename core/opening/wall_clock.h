#pragma once

#include "core/model/run.h"

#include <functional>

namespace hws {

/// From the first sample or operation to the last, in seconds since 1970; nothing for a run that has no date.
std::optional<Range> wallClockOf(const Run& run);

/// In seconds since 1970: its first sample, or else the start that its file states.
std::optional<double> startOfRun(const Run& run);

/// They share some time, so they may be parts of one run.
bool overlapInTime(const Run& first, const Run& second);

/// The moment nearest to `near` at which the clocks of the zone show that time of day. All are in microseconds.
double nearestTimeOfDay(double timeOfDay, double near, const QString& zone);

/// The zone of its stamps is only assumed.
bool namesNoZone(const Run& run);

/// The seconds by which one zone can differ from another, for which `fits` holds. 0 is not among them.
Values zoneShiftsThat(const std::function<bool(double)>& fits);

/// Moves the run's start on the wall clock; its own times stay.
void moveOnWallClock(Run& run, double seconds);

QString zoneShiftNote(const QString& path, double seconds, const QString& besideWhat);

/// Where a local clock is set against UTC, says that no zone was given for it.
void noteAssumedZone(Run& run);

} // namespace hws
