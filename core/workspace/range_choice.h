#pragma once

#include "core/model/range.h"
#include "core/model/text.h"

namespace hws {

/// A part of the runs.
struct RangeChoice {
    /// On the shared axis; either end may be infinite. It counts only where there is no name.
    Range time;
    /// Of a phase or a span, which each run has at its own time.
    QString name;
};

} // namespace hws
