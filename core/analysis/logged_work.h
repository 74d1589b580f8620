#pragma once

#include "core/analysis/run_summary.h"
#include "core/model/factors.h"

namespace hws {

/// Gives the work its amount and its unit, from the figure of the program's log that it names. Returns why not, or else
/// nothing.
QString countLoggedWork(Work& work, const Run& run, const RunSummary& summary);

/// Of that phase or else of the whole run, where the log evidently counts some.
std::optional<Work> evidentWorkOf(const Run& run, const RunSummary& summary, const std::optional<QString>& phase);

/// The span of the job's log, where the logger has run for clearly longer; or else null.
const Phase* jobInLongerRecording(const Run& run, const RunSummary& summary);

} // namespace hws
