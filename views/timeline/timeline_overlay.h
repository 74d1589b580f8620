#pragma once

#include "views/timeline/timeline_layout.h"
#include "widgets/chart/readout.h"

namespace hws {

// What follows the pointer, painted over the kept picture of the Timeline.

/// For each line that has a sample near the time: its number or state, and with `isNamed` its label and unit too.
Readout trackReadout(const TrackContent& content, double time, bool isNamed);

/// In each label, the values at the cursor. And the pins.
void paintLabelValues(QPainter& painter, const TimelineModel& model, const TimelineLayout& layout,
                      std::optional<double> cursor, const TimelineLayout::Row* hovered, const ChartColors& colors);

/// The range, with its figures on the ruler above it and in a box, whose place it returns.
QRectF paintMeasurement(QPainter& painter, const TimelineModel& model, const TimelineLayout& layout, Range time,
                        const ChartColors& colors);

/// A line down the tracks, with its time on the ruler.
void paintTimeCursor(QPainter& painter, const TimelineModel& model, const TimelineLayout& layout, double time,
                     const ChartColors& colors);

} // namespace hws
