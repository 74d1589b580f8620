#pragma once

#include "app/cli/actions.h"

namespace hws::cli {

// Both throw Error.

void writeHeatmap(const Options& options, Workspace workspace, const Catalog& catalog, const ImageWriters& images);
void writeAnalysis(const Options& options, const Workspace& workspace, const Catalog& catalog);

} // namespace hws::cli
