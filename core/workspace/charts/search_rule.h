#pragma once

#include <QString>

namespace hws {

/// Each word of the search occurs in the text, in any letter case. A number matches a whole number only, so that
/// "rank 1" finds neither rank 15 nor device 1 of another rank.
bool matchesSearch(const QString& text, const QString& search);

} // namespace hws
