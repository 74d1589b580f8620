#pragma once

#include "core/opening/assemble.h"

namespace hws {

// Opening goes one way: paths -> look -> plan -> read -> assemble.

/// Is given each run that is whole as soon as its file is read, on any thread, and may drop its samples.
using Condense = std::function<void(Run&)>;

/// Its warnings, and its errors as warnings, but for files of events and tables that the user may yet explain.
std::vector<Warning> leftOutOf(const LoadResult& result);

// All of these work in parallel, and throw only Cancelled.

Plan planInputs(const std::vector<InputGroup>& groups, const LoadOptions& options, LoadProgress* progress = nullptr);

LoadResult loadPlan(Plan plan, const LoadOptions& options, LoadProgress* progress = nullptr,
                    const Condense& condense = {});

LoadResult loadPaths(const QStringList& paths, const LoadOptions& options = {}, LoadProgress* progress = nullptr);

LoadResult loadSources(const std::vector<Source>& sources, const LoadOptions& options = {},
                       LoadProgress* progress = nullptr);

} // namespace hws
