#pragma once

#include "core/readers/loggers/table_meters.h"

namespace hws {

/// Its rows are the total of the others.
bool isTotalOfOwners(const RowTable& table, const QString& owner);

/// The names of the meters of a plain table where some may contain others; empty where they evidently add up.
QStringList metersThatMayOverlap(const RowTable& table, const std::vector<Reading>& readings);

} // namespace hws
