#pragma once

#include "core/readers/prometheus/exporters.h"

namespace hws::prometheus {

/// Series on one time axis, unpacked, with NaN where one has no value.
struct Readings {
    struct Quantity {
        QString name;
        const Metric* metric = nullptr;
        Values values;
        /// As partLabelOf() tells it.
        QString part;
    };

    /// In milliseconds, rising.
    Values times;
    std::vector<Quantity> quantities;
    /// Why its energy may be wrong; or empty.
    QString doubt;

    /// Null where it has none.
    const Quantity* find(bool (Metric::*isWanted)() const) const;
};

/// Of series with the same labels, without the rows that only repeat an earlier scrape.
Readings readingsOf(const std::vector<const RecordedSeries*>& series);

/// What several of them have at one time counts once.
Readings united(std::vector<Readings> all);

} // namespace hws::prometheus
