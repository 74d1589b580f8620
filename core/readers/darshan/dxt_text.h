#pragma once

#include "core/model/run.h"

#include <functional>

namespace hws {

/// Fills a buffer, and returns 0 at the end.
using ByteSource = std::function<size_t(char* buffer, size_t capacity)>;

/// A run for each log in the text. `sizeHint` is the length of the text, or 0. Throws Error.
std::vector<Run> parseDxtText(const QString& path, const ByteSource& read, qint64 sizeHint);

} // namespace hws
