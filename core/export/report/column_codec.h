#pragma once

#include "core/model/sampler.h"

namespace hws {

/// Its chunks as they are, for resources/report/data/column.ts to unpack. docs/report.md has the layout.
QByteArray encodeColumn(const Column& column);

/// No more than the size of that, and without encoding it.
qsizetype leastEncodedSize(const Column& column);

} // namespace hws
