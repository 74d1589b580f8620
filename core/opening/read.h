#pragma once

#include "core/opening/plan.h"

namespace hws {

/// What one file gave.
struct ReadFile {
    /// With its size and time, and its companions.
    Source source;
    std::vector<Run> runs;
    std::optional<Error> error;
    /// No reader took it, though other LogOptions might help.
    bool isForeign = false;
    /// As ReadContext has them.
    QStringList usedColumns;
    QStringList offeredColumns;
    /// Set where the file is a part of a history, and has no runs until that is combined.
    const Reader* historyReader = nullptr;
    std::any part;
};

/// Throws only Cancelled.
ReadFile readFile(const PlannedFile& file, LoadOptions options, LoadProgress* progress);

/// From the workspace file where it came in one, and else from the disk; it is noted among the source's companions.
/// Throws Error.
Input openCompanion(Source& source, const QString& path, LoadProgress* progress);

} // namespace hws
