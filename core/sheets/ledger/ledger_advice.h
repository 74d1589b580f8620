#pragma once

#include "core/analysis/open_run.h"

namespace hws {

/// What that part of the waste looks like, and what to try. It claims no cause.
QString adviceOn(const OpenRun& run, LedgerPart part);

} // namespace hws
