#pragma once

#include "core/sheets/sheet.h"
#include "core/workspace/trend.h"

namespace hws {

/// The steps in words, and then charts by date: of the whole run, and of its phases, those with a step first.
Sheet trendSheet(const Trend& trend);

} // namespace hws
