#pragma once

#include "core/readers/darshan/darshan_log.h"
#include "core/readers/line_pieces.h"

namespace hws {

/// Each log in the text. `sizeHint` is the length of the text, or 0. Throws Error.
std::vector<DarshanLog> parseDarshanText(const QString& path, const ByteSource& read, qint64 sizeHint);

} // namespace hws
