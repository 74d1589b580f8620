#pragma once

#include "core/workspace/workspace.h"

namespace hws {

/// Loads as loadPaths() does, and summarises. Each run then keeps only its first and its last sample, so its summary
/// is all that can be used.
std::vector<LoadedRun> loadCondensed(const QStringList& paths, const LoadOptions& options, LoadProgress* progress,
                                     LoadResult& result);

} // namespace hws
