#pragma once

#include "core/workspace/charts/plot.h"

#include <QPointF>

namespace hws {

// What is drawn of a plot. All times here are on the shared axis.

/// One polyline for each unbroken stretch, with one sample more on each side of `time`. Dense data is reduced to the
/// first, lowest, highest and last value of each of the pixel columns, so a one-sample spike always shows.
std::vector<QList<QPointF>> reduceToPixels(const Curve& curve, Range time, int columns);

/// From the first sample of any curve to the last, widened where it has no span.
Range timeExtent(const Plot& plot);

/// The range with some span, which an axis needs.
Range widened(Range range);

/// The valid sample nearest to `time`; nothing outside the recording.
std::optional<size_t> nearestSample(const Curve& curve, double time);

/// The reading with its unit, or the name of the state.
QString sampleText(const Series& series, size_t sample);

struct StateStretch {
    Range time;
    /// Index into Series::states.
    int state = 0;
};

/// The stretches of a state series that touch `time`. A state lasts until the next sample, but not into a pause, so
/// a stretch may have no span.
std::vector<StateStretch> stateStretches(const Curve& curve, Range time);

struct EventMark {
    double time = 0;
    QString name;
    QString color;
};

/// The events that are switched on, in time order. A sampler that has several curves gives its events once.
std::vector<EventMark> eventMarks(const Plot& plot);

} // namespace hws
