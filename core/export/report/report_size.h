#pragma once

#include "core/model/run.h"

namespace hws {

/// What all its samples take in a report at least.
qsizetype leastReportBytes(const Sampler& sampler);

bool isTooLargeForReport(qsizetype bytes);
/// For a report of at least this size.
Error reportTooLarge(qsizetype bytes);

/// Throws that Error where no browser would open the report.
std::vector<Warning> reportSizeWarnings(qsizetype bytes);

} // namespace hws
