#pragma once

#include "core/model/run.h"
#include "core/readers/line_pieces.h"

namespace hws {

/// A run for each log in the text. `sizeHint` is the length of the text, or 0. Throws Error.
std::vector<Run> parseDxtText(const QString& path, const ByteSource& read, qint64 sizeHint);

} // namespace hws
