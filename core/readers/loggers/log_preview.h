#pragma once

#include "core/readers/rows/header.h"

namespace hws {

/// How a log of rows would be read, for asking the user about it.
struct LogPreview {
    Header header;
    /// No tool is known to have written it.
    bool isPlainTable = false;
    /// Its rows are made from the file, and are not its lines.
    bool isConverted = false;
};

/// Nothing for a file that is no log of rows.
std::optional<LogPreview> previewLog(const QByteArray& head, const LogOptions& options);

} // namespace hws
