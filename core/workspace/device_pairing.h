#pragma once

#include "core/workspace/charts/catalog.h"

namespace hws {

/// Fills the catalog's devices with the samplers of all runs: by name, and else by kind and order.
void pairDevices(const Workspace& workspace, Catalog& catalog);

} // namespace hws
