#pragma once

#include "core/readers/reader.h"

#include <QHash>

namespace hws {

class GrowingFiles;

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
    /// The inputs are the parts of one run, on the wall clock.
    bool join = false;
    /// For the files that are newly opened. Each source then keeps its own.
    LogOptions log;
    /// What the user has said before about logs of a header, by Header::signature().
    QHash<QString, LogOptions> answers;
    /// Each is NAME[UNIT]=FORMULA.
    QStringList formulas;
    /// Set once files are followed, or a pipe is read as it comes.
    std::shared_ptr<GrowingFiles> growing;

    bool operator==(const LoadOptions&) const = default;
};

struct LoadResult {
    /// In input order.
    std::vector<RunPtr> runs;
    /// One for each input that gave no run.
    std::vector<Error> errors;
    /// About the inputs as a whole, such as files of a folder that are no recordings.
    std::vector<Warning> warnings;
    /// The files among the errors that no reader took, though another LogOptions might help.
    std::vector<Source> foreign;
};

/// Its warnings, and its errors as warnings, but for files of events and tables that the user may yet explain.
std::vector<Warning> leftOutOf(const LoadResult& result);

/// Reads files in parallel. A folder stands for the recordings in it. Throws only Cancelled.
/// `condense` is given each run that is a file's own as soon as it is read, on any thread.
LoadResult loadPaths(const QStringList& paths, const LoadOptions& options = {}, LoadProgress* progress = nullptr,
                     const std::function<void(Run&)>& condense = {});

/// The same for files that were read before, or that a workspace file holds. Source::job says which make one run.
LoadResult loadSources(const std::vector<Source>& sources, const LoadOptions& options = {},
                       LoadProgress* progress = nullptr);

} // namespace hws
