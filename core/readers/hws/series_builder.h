#pragma once

#include "core/model/sampler.h"
#include "core/readers/hws/value_list.h"

namespace hws {

struct BuiltSeries {
    Series series;
    /// Words in a list of numbers. Each became a gap.
    QStringList strayWords;
};

/// The unit of a metric that hws is known to label wrongly, or else the recorded one.
QString correctedUnit(const Hardware& hardware, const QString& metric, const QString& recordedUnit);

/// Decides whether a list holds numbers, booleans or states.
BuiltSeries buildSeries(const QString& group, const QString& metric, const QString& unit, ValueList list);

} // namespace hws
