#pragma once

#include "core/export/stacked_figure.h"
#include "widgets/export/exporter.h"

namespace hws {

Exportable figureExportable(const StackedFigure& figure);

} // namespace hws
