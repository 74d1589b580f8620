#pragma once

#include "core/workspace/trend.h"

namespace hws {

// The runs in order and the steps, for scripts. docs/questions.md describes both.

QByteArray trendJson(const Trend& trend);
QByteArray trendCsv(const Trend& trend);

} // namespace hws
