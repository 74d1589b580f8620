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
    /// While the label equals this, the user has not chosen it.
    QString automaticLabel;
};

} // namespace hws
