#pragma once

#include "core/workspace/workspace.h"

namespace hws::python {

/// One run, with the choices that it was opened under.
struct RunHandle {
    OpenRun open;
    /// It has no runs.
    std::shared_ptr<const Workspace> choices;
    /// For each sampler, what its times need to be on the axis of all that was opened with it.
    Values offsets;
};

struct Opened {
    std::vector<RunHandle> runs;
    std::vector<Warning> warnings;
};

// `arguments` are those of the command line. All throw Error.

void checkLoadOptions(const QStringList& arguments);
Opened openRuns(const QStringList& arguments);
QByteArray summaryOf(const RunHandle& run);
QByteArray findingsOf(const RunHandle& run);
/// The first `baselineCount` runs are the baseline's repeats, and the rest the candidate's.
QByteArray compareRuns(const std::vector<RunHandle>& runs, size_t baselineCount, const QStringList& arguments);
/// Gives the page, or else writes it to `path`.
std::pair<QByteArray, std::vector<Warning>> reportOf(const std::vector<RunHandle>& runs, const QStringList& arguments,
                                                     const QString& path);

} // namespace hws::python
