#pragma once

#include "core/sheets/sheet.h"
#include "core/workspace/charts/catalog.h"

namespace hws {

/// Energy per rank and per device, and mean power with its range. Several runs stand side by side.
void addEnergyBoxes(Sheet& sheet, const Workspace& workspace, const Catalog& catalog,
                    const std::vector<const OpenRun*>& runs);

/// A row for each device.
Box devicesBox(const Workspace& workspace, const Catalog& catalog, const OpenRun& run);
/// A row for each model of device.
Box hardwareBox(const OpenRun& run);

} // namespace hws
