#pragma once

#include "core/workspace/alignment.h"

namespace hws {

/// Applies the settings for idle power, work, price and carbon to one run.
RunFactors factorsOf(const OpenRun& run, const TimeAxis& axis, const Questions& questions);

/// A phase that is called idle, in any letter case; or else empty.
QString evidentIdlePhase(const RunSummary& summary);

/// Throws an Error for the first setting that does not fit a selected run.
void requireFactors(const Workspace& workspace, const TimeAxis& axis);

} // namespace hws
