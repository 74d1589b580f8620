#pragma once

#include "core/readers/input.h"

namespace hws {

/// Its first lines are rows of "time,name".
bool looksLikeEvents(const QByteArray& head);

/// Gives every sampler of the run the events of a file of such rows. Throws Error for a row that is none.
void addEventsFrom(Input& input, const QString& timeZone, Run& run);

} // namespace hws
