#pragma once

#include "core/workspace/charts/plot.h"

#include <QIODevice>

namespace hws {

// Real samples, never reduced ones. A sample outside the x range is left out. Samples outside the y range are too,
// except that the first of each hole stays, with a null value, to mark it. A state is written as its name.

QByteArray plotJson(const Plot& plot, const PlotZoom& zoom = {});
QByteArray plotCsv(const Plot& plot, const PlotZoom& zoom = {});

/// Every sample of the selected runs that the filters show, as one long table.
void writeSampleTable(const Workspace& workspace, const Catalog& catalog, QIODevice& output);

} // namespace hws
