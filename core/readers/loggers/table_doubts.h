#pragma once

#include "core/readers/loggers/table_meters.h"

namespace hws {

// A plain table does not say what it is, so what is assumed about it is held against its data. Where that fails, the
// figures are incomplete.

/// Before the rows are placed in time: the unit of bare numbers as times.
void checkTimeUnit(RowTable& table);

/// Before the rows are placed in time: each group is one device. Splits the rows of a table without keys.
void checkUnnamedDevices(LogRun& log);

/// Each meter is a series of readings in its unit, and no copy of another.
void checkMeters(LogRun& log, const TableReadings& readings);

} // namespace hws
