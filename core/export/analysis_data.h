#pragma once

#include "core/analysis/analysis.h"

namespace hws {

/// The findings and the fits; `withRuns` adds the table of runs by quantities.
QByteArray analysisJson(const Analysis& analysis, bool withRuns);

/// A line for each finding.
QByteArray analysisCsv(const Analysis& analysis);

} // namespace hws
