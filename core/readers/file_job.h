#pragma once

#include "core/readers/loader.h"

namespace hws {

/// One file on its way to runs.
struct FileJob {
    Source source;
    /// The folder that the user named, where the file was found in one.
    QString folder;
    std::vector<Run> runs;
    std::optional<Error> error;
    bool isForeign = false;
    /// Such a file is not worth a word.
    bool isOwnOutput = false;
    /// As ReadContext has them.
    QStringList usedColumns;
    QStringList offeredColumns;
    /// As loadPaths() has it.
    std::function<void(Run&)> condense;
};

/// Fills in the runs or the error. With `onlyRecordings`, logs and compressed files are foreign. Throws only Cancelled.
void readFile(FileJob& job, LoadOptions options, LoadProgress* progress, bool onlyRecordings);

/// From the workspace file where it came in one, and else from the disk; it is noted among the source's companions.
/// Throws Error.
Input openCompanion(Source& source, const QString& path, LoadProgress* progress);

} // namespace hws
