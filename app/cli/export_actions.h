#pragma once

#include "app/cli/actions.h"

namespace hws::cli {

void exportHtml(const Options& options, Workspace workspace);
void exportSamples(const Options& options, const Workspace& workspace, const Catalog& catalog);
void exportTrace(const Options& options, const Workspace& workspace, const Catalog& catalog);
void exportPlots(const Options& options, const Workspace& workspace, const Catalog& catalog,
                 const ImageWriters& images);

} // namespace hws::cli
