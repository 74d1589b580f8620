#pragma once

#include "core/analysis/comparison/comparison_limit.h"
#include "core/workspace/workspace.h"

class QIODevice;

namespace hws {

struct ReportOptions {
    /// Empty gives "hws Report: <name of the first file>".
    std::optional<QString> title;
    /// 0 keeps every sample.
    int maxPoints = 0;
    /// Their verdict heads the Comparison.
    std::vector<ComparisonLimit> limits;
    /// The page has the fleet's tab and no samples, so that it stays small for thousands of runs.
    bool hasOnlyFleet = false;
};

struct Report {
    /// The page, unjoined: a copy of a big job's samples would cost an eighth more memory.
    QByteArrayList pieces;
    std::vector<Warning> warnings;

    qsizetype size() const;
    void writeTo(QIODevice& output) const;
};

/// The whole page, which opens on the workspace's tab, filters and zoom. Throws Error.
Report renderReport(const Workspace& whole, const ReportOptions& options);

} // namespace hws
