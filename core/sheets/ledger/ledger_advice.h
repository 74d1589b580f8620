#pragma once

#include "core/analysis/open_run.h"

namespace hws {

/// What that part of the waste looks like, and what to try. It claims no cause, and is empty where nothing can be said.
QString adviceOn(const OpenRun& run, LedgerPart part);

} // namespace hws
