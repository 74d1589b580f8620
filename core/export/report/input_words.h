#pragma once

#include "core/workspace/workspace.h"

namespace hws {

/// For each run, what names it on a command line, quoted for the shell; or nothing, as for a run of several files.
/// It has only those folders that the report shows anyway, as the name of the run or of its group.
QStringList inputWords(const Workspace& workspace);

} // namespace hws
