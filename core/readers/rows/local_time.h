#pragma once

#include "core/model/range.h"
#include "core/model/series.h"

#include <span>

namespace hws {

// All stamps are in microseconds since 1970.

/// An IANA name, UTC, or an offset such as UTC+02:00.
bool isTimeZone(const QString& zone);

/// In some zone, summer time begins (or else ends) while the clocks show a time of this range.
bool clocksChangeWithin(Range wallClock, bool isForward);

/// Turns the stamps of a wall clock in an IANA zone into UTC. They are in the order of writing, which settles the hour
/// that repeats when summer time ends. An empty zone is UTC. Throws Error for an unknown one.
void localToUtc(std::span<double> stamps, const QString& zone);

/// "2026-03-02 23:30:00.000"
QString stampText(double micros);

} // namespace hws
