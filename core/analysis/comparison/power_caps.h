#pragma once

#include "core/analysis/open_run.h"

namespace hws {

/// Of the first device that records one, in W.
std::optional<double> powerCapOf(const Run& run);

/// As in "200W" or "cap200".
bool namesPowerCap(const QString& name);

/// Sets OpenRun::isCappedOnPurpose: where a run's name has its cap, or like devices have other caps in other runs.
void markIntendedCaps(std::vector<OpenRun>& runs);

} // namespace hws
