#pragma once

#include "core/readers/input.h"

namespace hws {

/// Gives each run its own events and lines from the files that its first source names, and expects it to cover them.
/// Throws Error.
void addEvents(std::vector<Run>& runs, LoadProgress* progress);

} // namespace hws
