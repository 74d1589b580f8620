#pragma once

#include <QByteArray>
#include <QString>

#include <optional>

namespace hws {

/// Quoted where needed. Text that a spreadsheet would run as a formula gets a leading apostrophe.
QByteArray csvText(const QString& text);

/// Exact, and empty for a missing number.
QByteArray csvNumber(std::optional<double> number);

/// The same care for a cell of tab-separated text on the clipboard.
QString clipboardCell(const QString& text);

} // namespace hws
