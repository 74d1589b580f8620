#pragma once

#include "core/readers/rows/row_table.h"

namespace hws {

/// Where a date stands above each round of rows that have no time of their own, it becomes their stamp.
void stampRowsByDateLines(RowTable& table);

/// A group for each place within a round. A round begins at each of `starts`; a row before the first is in none.
std::vector<RowGroup> splitByPlace(const RowGroup& group, const std::vector<size_t>& starts);

/// Its rows keep coming a few at a time, as those of several devices do.
bool comesInBursts(const RowGroup& group);

/// Rows that name no device may still be of several, which take turns. This splits them where the headers between
/// them, the rhythm of their stamps or that of their values shows it, and says so. `advice` ends that message.
/// Unless the tool makes that likely, only rows that share their stamps are split.
void tellUnnamedDevicesApart(RowTable& table, const QString& advice, bool isLikely);

} // namespace hws
