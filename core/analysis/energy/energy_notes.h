#pragma once

#include "core/analysis/run_summary.h"

namespace hws {

/// What a reader of the run's energy should know about it, though nothing is wrong.
QStringList energyNotes(const Run& run, const RunSummary& summary);

} // namespace hws
