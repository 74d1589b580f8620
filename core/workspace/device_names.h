#pragma once

#include "core/workspace/charts/catalog.h"

namespace hws {

/// Sets Catalog::Device::name to the bareDeviceName() in the first run that has the device. Where an earlier run
/// calls another device by that name, the run's label is added.
void nameDevices(const Workspace& workspace, Catalog& catalog);

} // namespace hws
