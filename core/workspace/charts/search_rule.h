#pragma once

#include <QString>

namespace hws {

/// Each word of the search occurs in the text or in its hidden names, in any letter case. A number matches a whole
/// number of the text only, and after a word that has a number of its own there, only that one. So "GPU 0" finds
/// neither "GPU 1" by its name gpu_0_23, nor "Rank 0 · GPU 1", and "rank 1" does not find rank 15.
bool matchesSearch(const QString& text, const QString& search, const QString& hiddenNames = {});

} // namespace hws
