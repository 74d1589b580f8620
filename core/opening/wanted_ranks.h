#pragma once

#include "core/opening/read.h"

namespace hws {

/// Of a job with a file for each rank, reads only those that --rank asks for, and puts an empty rank in the place of
/// each other. Gives nothing where the tops of the files do not tell which those are.
std::vector<ReadFile> readOnlyWantedRanks(const PlannedRun& job, const LoadOptions& options, LoadProgress* progress);

} // namespace hws
