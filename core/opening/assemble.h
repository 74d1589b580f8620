#pragma once

#include "core/opening/read.h"

namespace hws {

struct LoadResult {
    /// In input order.
    std::vector<RunPtr> runs;
    /// Parallel to the runs.
    std::vector<Repeat> repeats;
    QStringList settings;
    /// How the folders were understood.
    QStringList notes;
    /// One for each input that gave no run.
    std::vector<Error> errors;
    /// About the inputs as a whole, such as files of a folder that are no recordings.
    std::vector<Warning> warnings;
    /// The files among the errors that no reader took, though another LogOptions might help.
    std::vector<Source> foreign;
};

/// Makes the runs of the files that were read for each planned one. This is the one place that sets their clock, counts
/// a device once, and gathers what each should cover. Throws only Cancelled.
LoadResult assemble(const Plan& plan, std::vector<std::vector<ReadFile>> read, const LoadOptions& options,
                    LoadProgress* progress);

} // namespace hws
