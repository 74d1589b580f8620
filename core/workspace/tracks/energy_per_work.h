#pragma once

#include "core/model/program_log.h"
#include "core/workspace/charts/plot.h"

namespace hws {

/// The figure of the run's log that the settings name as its work, or else the evident one; or null.
const ProgramLog::Figure* chartedWork(const Workspace& workspace, const OpenRun& run);

/// The joules for each unit of that, from step to step. `run` is an index into Workspace::runs.
std::optional<Curve> energyPerWork(const Workspace& workspace, const Catalog& catalog, size_t run);

} // namespace hws
