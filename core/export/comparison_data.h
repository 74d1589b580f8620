#pragma once

#include "core/analysis/gate.h"

namespace hws {

// The changes against the baseline, for scripts. docs/command-line.md describes both.

QByteArray comparisonJson(const Comparison& comparison, const std::vector<LimitCheck>& checks);
QByteArray comparisonCsv(const Comparison& comparison);

} // namespace hws
