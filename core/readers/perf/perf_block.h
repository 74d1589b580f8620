#pragma once

#include "core/model/run.h"

#include <string>
#include <string_view>

namespace hws {

/// One line of counts. The views point into the text of the log.
struct PerfCount {
    qint64 line = 0;
    /// The end of the interval, with -I.
    std::optional<double> time;
    /// "CPU0", "S0-D0-C1" or "name-1234"; empty for the whole.
    std::string part;
    /// As printed, since its marks can only be read once the whole block is known. Empty where nothing was counted.
    std::string_view value;
    std::string_view unit;
    std::string_view event;
    std::string_view cgroup;
    std::optional<double> runningPercent;
    std::optional<double> errorPercent;
    /// The point or comma that other numbers on the line use, or 0.
    char decimalMark = 0;

    bool countsSameAs(const PerfCount& other) const
    {
        return event == other.event && part == other.part && cgroup == other.cgroup;
    }
};

/// What one call of perf stat printed.
struct PerfBlock {
    std::vector<PerfCount> counts;
    std::vector<Fact> facts;
    std::optional<double> elapsed;
    /// With -r: the standard error of that, and the number of runs where it is printed.
    std::optional<double> elapsedError;
    int repeats = 0;
    /// That of the elapsed time, or 0.
    char decimalMark = 0;
    /// A "# started on" line shows that it is not the summary of the block before it.
    bool isNewCall = false;
    std::string programOutput;
    std::vector<Warning> warnings;

    bool hasIntervals() const { return !counts.empty() && counts.front().time; }
};

/// Throws an Error for a log without counts.
std::vector<PerfBlock> splitPerfLog(std::string_view log, const QString& path);

/// Throws an Error for a number that could be read in two ways.
Run perfRun(const PerfBlock& block, const QString& path);

} // namespace hws
