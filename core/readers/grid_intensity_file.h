#pragma once

#include "core/model/grid_intensity.h"
#include "core/readers/input.h"

namespace hws {

/// Reads a table of time and intensity. `timeZone` is for stamps that name none. Throws Error.
GridIntensity readGridIntensity(Input& input, const QString& timeZone);

} // namespace hws
