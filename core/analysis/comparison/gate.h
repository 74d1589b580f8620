#pragma once

#include "core/analysis/comparison/comparison.h"

namespace hws {

/// From the best to the worst.
enum class Verdict { Pass, Inconclusive, Fail };

QString verdictName(Verdict verdict);

struct LimitCheck {
    ComparisonLimit limit;
    FigureChange change;
    Verdict verdict = Verdict::Pass;
};

/// Holds every side against every limit. A gate never passes by default, so it throws Error for a figure that is
/// missing or not whole.
std::vector<LimitCheck> checkLimits(const Comparison& comparison, const std::vector<ComparisonLimit>& limits);

/// The worst of them; nothing without limits.
std::optional<Verdict> overallVerdict(const std::vector<LimitCheck>& checks);

} // namespace hws
