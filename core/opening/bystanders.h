#pragma once

#include "core/model/text.h"

namespace hws {

// What lies in a folder beside the recordings, and may well quote one.

/// A report, a result or a data file of ours.
bool isOwnOutput(const QByteArray& head);

/// A script or a document, by its first line or its suffix.
bool isSourceText(const QString& path, const QByteArray& head);

} // namespace hws
