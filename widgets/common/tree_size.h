#pragma once

#include <QSize>

class QTreeView;

namespace hws {

/// What it takes to show all rows that are unfolded, without scroll bars. All rows must be of one height.
QSize sizeOfRows(const QTreeView& tree);

} // namespace hws
