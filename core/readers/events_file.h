#pragma once

#include "core/readers/input.h"
#include "core/readers/rows/stamps.h"

namespace hws {

struct WrittenEvent {
    Stamp time;
    QString name;
};

/// Its first lines are rows of "time,name".
bool looksLikeEvents(const QByteArray& head);

/// In file order, and at least one. docs/logs.md has the layouts. Throws Error for a row that is none.
std::vector<WrittenEvent> readEvents(Input& input);

} // namespace hws
