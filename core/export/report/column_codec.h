#pragma once

#include "core/model/sampler.h"

namespace hws {

/// Packs numbers without loss, for resources/report/data/column.ts to unpack. docs/report.md has the layout.
QByteArray encodeColumn(const Values& values);

} // namespace hws
