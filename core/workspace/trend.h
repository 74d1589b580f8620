#pragma once

#include "core/analysis/statistics/change_points.h"
#include "core/workspace/workspace.h"

namespace hws {

struct DatedRun {
    const OpenRun* run = nullptr;
    /// Seconds since 1970: the recorded start, or else the date in its name.
    std::optional<double> date;
    /// Of the whole run; only a Trend sets them.
    Factors factors;
};

/// The selected runs by recorded start, then by a date in the name, and then by name.
std::vector<DatedRun> runsByDate(const Workspace& workspace);

/// Whether the selected runs are a history: enough of them on different days.
bool hasTrend(const Workspace& workspace);

/// One figure over the runs that have it whole.
struct History {
    /// Empty for the whole run.
    std::optional<QString> phase;
    Quantity quantity = Quantity::Time;
    QString unit;
    /// Indices into Trend::runs, parallel to the values.
    std::vector<size_t> runs;
    Values values;
    std::vector<LevelStep> steps;
    /// Otherwise it is only shown, and is left out of JSON and CSV.
    bool isInData = true;

    /// In percent, or in points.
    double changeAt(const LevelStep& step) const
    {
        return rowOf(quantity).changesInPoints ? step.after - step.before : step.percent();
    }
    /// It is the time or the energy, and not worked out from them.
    bool isRecorded() const { return quantity <= Quantity::Energy; }
};

/// It refers to the workspace's runs.
struct Trend {
    std::vector<DatedRun> runs;
    /// Those of the whole run come first.
    std::vector<History> histories;
};

Trend trendOf(const Workspace& workspace);

} // namespace hws
