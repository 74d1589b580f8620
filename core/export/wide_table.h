#pragma once

#include "core/workspace/charts/catalog.h"

#include <QIODevice>

namespace hws {

/// The samples of writeSampleTable(), with a row for each time of a device and a column for each metric.
void writeWideTable(const Workspace& workspace, const Catalog& catalog, QIODevice& output);

} // namespace hws
