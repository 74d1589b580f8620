#pragma once

#include "core/sheets/sheet.h"
#include "core/workspace/charts/catalog.h"

namespace hws {

/// Whether matrixSheet() has anything to show, which is far cheaper to tell.
bool hasMatrix(const Workspace& workspace);

/// The selected runs as a benchmark campaign under Workspace::matrix: findings, a table of runs, and scaling plots.
/// Empty, and so without a tab, where they are no campaign. Settings that cannot be used give a sheet that says why.
Sheet matrixSheet(const Workspace& workspace, const Catalog& catalog);

} // namespace hws
