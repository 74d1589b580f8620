#pragma once

#include "core/analysis/comparison/gate.h"
#include "core/workspace/workspace.h"

namespace hws {

// The changes against the baseline, for scripts. docs/command-line.md describes both.

/// The workspace gives the questions, and the runs that answer them.
QByteArray comparisonJson(const Comparison& comparison, const std::vector<LimitCheck>& checks,
                          const Workspace& workspace = {});
QByteArray comparisonCsv(const Comparison& comparison, const std::vector<LimitCheck>& checks,
                         const Workspace& workspace);

} // namespace hws
