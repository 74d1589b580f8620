#pragma once

#include "core/readers/prometheus/stretches.h"

namespace hws::prometheus {

/// The stretches that make one run.
struct RunDraft {
    QString label;
    std::vector<Stretch> stretches;
    /// In milliseconds since 1970.
    Range time;
    /// What shows that all its devices should have samples all the time; nothing where they may come and go.
    std::optional<Witness> witness;
};

/// Puts the stretches on one clock, and settles which of them count.
Run runOf(RunDraft draft);

} // namespace hws::prometheus
