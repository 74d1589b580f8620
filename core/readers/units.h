#pragma once

#include "core/model/series.h"

namespace hws {

/// How a value in one unit becomes one in another.
struct UnitScale {
    double times = 1;
    /// Dividing by 1000 gives exactly the double that 0.104 reads as; multiplying by 0.001 does not.
    double over = 1;

    double operator()(double value) const { return value * times / over; }
    bool isOne() const { return times == over; }
};

/// The usual symbol for a spelling such as "Watts", "mWatts", "Mhz" or "percentage"; any other text as it is.
QString unitSymbol(const QString& spelling);

bool isKnownUnit(const QString& spelling);

/// To `target`, which is "s", "W", "J", "MHz" or "GiB"; nothing for a unit of another quantity.
std::optional<UnitScale> unitScale(const QString& unit, QStringView target);

/// Between any two units of one quantity.
std::optional<UnitScale> scaleBetween(const QString& from, const QString& to);

/// The one step that converts units: power to W, energy to J, frequencies to MHz and bytes to GiB.
void convertToShownUnit(Series& series);

} // namespace hws
