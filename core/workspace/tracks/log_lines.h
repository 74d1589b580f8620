#pragma once

#include "core/model/program_log.h"
#include "core/workspace/tracks/lanes.h"

namespace hws {

/// The log of a selected run.
struct ShownLog {
    RunId run = 0;
    QString label;
    std::shared_ptr<const ProgramLog> log;
    /// From its times to the shared axis.
    double offset = 0;

    /// The places of the lines in that stretch of the shared axis, from the first up to the second.
    std::pair<size_t, size_t> linesWithin(Range time) const;
    /// The nearest line within `reach` that ends no step.
    std::optional<size_t> markNear(double time, double reach) const;
};

double logOffset(const OpenRun& run, const TimeAxis& axis);
std::vector<ShownLog> shownLogs(const Workspace& workspace, const TimeAxis& axis);

/// Logs hold secrets, so a line leaves the machine only where it names a phase or a part of the ledger, or where the
/// user has asked for all.
bool mayTravel(const Workspace& workspace, const OpenRun& run, size_t place);

/// For a report: the lines that may travel and end no step, of the first few runs.
std::vector<Lane> logLanes(const Workspace& workspace, const TimeAxis& axis);

} // namespace hws
