#pragma once

#include "core/workspace/charts/axis_ticks.h"
#include "core/workspace/charts/catalog.h"

namespace hws {

/// "30 s", "20 min", "1 h 5 min 2.5 s": a place on the axis, without the parts that are 0.
QString elapsedText(double seconds, int decimals);

/// At most about `most`, on whole minutes and hours where they are that far apart.
std::vector<AxisTicks::Tick> elapsedTicks(Range time, int most);

/// What the clocks showed along the shared axis.
struct DayClock {
    /// At 0, in seconds since a midnight; with a date, since that of 1 January 1970.
    double atZero = 0;
    bool hasDate = false;
    /// "Time of day", with the zone where it is known.
    QString title;

    /// "14:05:23"
    QString textAt(double time) const;
    /// On round times of day. Midnight has its date.
    std::vector<AxisTicks::Tick> ticks(Range time, int most) const;
};

/// Nothing where the run has no stamps, or the alignment has moved its devices against each other.
std::optional<DayClock> dayClockOf(const Run& run, const TimeAxis& axis);

/// Nothing unless all selected runs have the same.
std::optional<DayClock> sharedDayClock(const Workspace& workspace, const TimeAxis& axis);

/// A closer look than this span would show nothing new.
double shortestZoom(const Workspace& workspace, const Catalog& catalog);

} // namespace hws
