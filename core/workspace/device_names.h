#pragma once

#include "core/workspace/charts/catalog.h"

namespace hws {

/// Sets Catalog::Device::name. Devices of one rank that plain words would not tell apart keep their recorded names.
void nameDevices(const Workspace& workspace, Catalog& catalog);

/// "A100" for "NVIDIA A100-SXM4-40GB". Empty where no short name is left.
QString shortModelName(QString model);

} // namespace hws
