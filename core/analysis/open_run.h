#pragma once

#include "core/analysis/run_summary.h"

namespace hws {

/// Stays with a run while others are added or removed, and through a reload.
using RunId = int;

struct OpenRun {
    RunId id = 0;
    RunPtr run;
    std::shared_ptr<const RunSummary> summary;
    QString label;
    /// "#rrggbb"
    QString color;
    /// 0 is solid; see seriesDash().
    int dash = 0;
    bool selected = true;
    bool showEvents = false;
    Repeat repeat = Repeat::None;
    /// Runs that are no repeats of the baseline or the candidate, and share this name, are one point of a sweep.
    QString setting;
    /// Its power cap is what the experiment varies, so running into it is no finding.
    bool isCappedOnPurpose = false;
    /// While the label equals this, the user has not chosen it.
    QString automaticLabel;
};

} // namespace hws
