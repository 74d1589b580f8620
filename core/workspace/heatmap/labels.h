#pragma once

#include "core/workspace/heatmap/heatmap.h"

namespace hws {

QString layersText(HeatmapOptions::Layers layers);
QString operationsText(HeatmapOptions::Operations operations);

/// What a cell holds: "Mean power [W]", "Bytes".
QString measureText(const Catalog& catalog, const QString& what, bool isIo, const QString& unit,
                    HeatmapOptions::Cell cell);

/// Sets the title, the file name, and the labels of the time axis and the colour bar. `runs` names what is shown.
void labelHeatmap(Heatmap& heatmap, const HeatmapOptions& options, const QString& runs, const Catalog& catalog);

} // namespace hws
