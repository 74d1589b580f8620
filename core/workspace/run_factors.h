#pragma once

#include "core/workspace/alignment.h"

namespace hws {

/// Applies the settings for idle power, work, price and carbon to one run. `usualIdle` counts where none is set.
RunFactors factorsOf(const Workspace& workspace, const OpenRun& run, const TimeAxis& axis,
                     const QString& usualIdle = {});

/// The grid's intensity during a run; nothing unless the settings name a table of it.
std::optional<RunIntensity> intensityOf(const Run& run, const RunSummary& summary, const Settings& settings,
                                        const LoadOptions& options);

/// A phase that is called idle, in any letter case; or else empty.
QString evidentIdlePhase(const RunSummary& summary);

/// Throws an Error for the first setting that does not fit a selected run.
void requireFactors(const Workspace& workspace, const TimeAxis& axis);

} // namespace hws
