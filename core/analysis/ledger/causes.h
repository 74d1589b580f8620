#pragma once

#include "core/model/ledger.h"
#include "core/model/run.h"

namespace hws {

/// Gives each part of the waste the line of the program's log that most of its stretches follow.
void findCauses(Ledger& ledger, const Run& run);

} // namespace hws
