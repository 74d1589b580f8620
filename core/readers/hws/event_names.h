#pragma once

#include <QStringList>

#include <optional>
#include <string_view>

namespace hws {

// hws puts quotes around event names and escapes nothing, so a YAML parser rejects or alters many of them.

/// How much of `text`, which begins at the opening bracket, is a list of quoted names; nothing if it is no such list.
/// A name may hold line breaks, so the list may span lines.
std::optional<size_t> literalNamesLength(std::string_view text, size_t keyIndentation);

/// The names in such a list, taken literally. `count` is the number of event times, which settles whether a name holds
/// the separator. Where nothing gives that many names, the result has another length.
QStringList splitLiteralNames(std::string_view list, size_t keyIndentation, size_t count);

} // namespace hws
