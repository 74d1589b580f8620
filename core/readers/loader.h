#pragma once

#include "core/readers/reader.h"

namespace hws {

/// How files become runs.
struct LoadOptions {
    /// The inputs are the ranks of one job, in natural order of their names.
    bool merge = false;
    /// 0 where it is unknown.
    int ranksPerNode = 0;
    /// Each narrows the runs to what it lists, unless it is empty. A metric is "group" or "group.metric".
    QStringList metrics;
    QStringList devices;
    std::vector<int> ranks;

    bool operator==(const LoadOptions&) const = default;
};

struct LoadResult {
    /// In input order.
    std::vector<RunPtr> runs;
    /// One for each input that gave no run.
    std::vector<Error> errors;
    /// About the inputs as a whole, such as files of a folder that are no recordings.
    std::vector<Warning> warnings;
};

/// Reads files in parallel. A folder stands for the recordings in it. Throws only Cancelled.
LoadResult loadPaths(const QStringList& paths, const LoadOptions& options = {}, LoadProgress* progress = nullptr);

/// The same for files that were read before, or that a workspace file holds. Source::job says which are merged.
LoadResult loadSources(const std::vector<Source>& sources, const LoadOptions& options = {},
                       LoadProgress* progress = nullptr);

/// The runs of one file, read by whichever reader recognises it. Throws Error.
std::vector<Run> readRuns(Input& input, const TrimSampler& trim = {});

} // namespace hws
