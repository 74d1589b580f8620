#pragma once

#include "core/workspace/workspace.h"

namespace hws {

/// Repeats share a colour: blue for the baseline, orange for the candidate, and one for each setting of a sweep. Any
/// other run has its own. A colour that the user has chosen stays.
void colorRunsByGroup(Workspace& workspace);

/// One run is shown, and the user has chosen no colour for it. Its curves then have the colours of their devices.
bool colorsTellDevices(const Workspace& workspace);

} // namespace hws
