#pragma once

#include "app/cli/actions.h"

namespace hws::cli {

/// Throws UsageError for an unknown colour map, a wrong setting of a pass, or a category that is named twice.
void checkAnalysisOptions(const Options& options);

// Both throw Error.

void writeHeatmap(const Options& options, Workspace workspace, const Catalog& catalog, const ImageWriters& images);
void writeAnalysis(const Options& options, const Workspace& workspace, const Catalog& catalog);

} // namespace hws::cli
