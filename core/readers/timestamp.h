#pragma once

#include <QString>

#include <optional>

namespace hws {

/// Nanoseconds since 1970 of "2026-12-25 11:20:21.274826757", or of its ISO 8601 spellings. Without a zone it is UTC.
std::optional<qint64> parseTimestamp(QStringView text);

} // namespace hws
