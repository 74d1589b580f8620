#pragma once

#include "core/model/run.h"

namespace hws {

/// Sets each Hardware::title to a name that tells the device from the others of its rank. The node and the model are
/// part of it only where the run has several.
/// A second call changes nothing.
void titleDevices(Run& run);

} // namespace hws
