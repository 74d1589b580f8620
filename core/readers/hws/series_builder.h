#pragma once

#include "core/model/metrics.h"
#include "core/readers/hws/value_list.h"

namespace hws {

struct BuiltSeries {
    Series series;
    /// Words in a list of numbers. Each became a gap.
    QStringList strayWords;
};

/// Decides whether a list holds numbers, booleans or states, and converts it to the unit that is shown.
BuiltSeries buildSeries(DeviceKind device, const QString& group, const QString& metric, const QString& recordedUnit,
                        ValueList list);

} // namespace hws
