#pragma once

#include "core/model/factors.h"
#include "core/model/range.h"

namespace hws {

/// What the user has said about the runs that no file records, in the words of the command line.
struct Questions {
    /// A phase, or FROM:TO on the shared axis.
    QString idle;
    /// Each is [PHASE:]AMOUNT[:UNIT].
    QStringList work;
    /// In percent.
    std::optional<double> maxSlowdown;

    double allowedSlowdown() const { return maxSlowdown.value_or(5); }

    bool operator==(const Questions&) const = default;
};

/// Nothing unless the amount is a number above 0.
std::optional<Work> parseWork(const QString& text);

/// FROM:TO in seconds, the lower first. An empty end is infinite.
std::optional<Range> parseTimeRange(const QString& text);

} // namespace hws
