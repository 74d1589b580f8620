#pragma once

#include "core/readers/file_job.h"

namespace hws {

/// Of a job in one hws file for each rank, reads only the files of LoadOptions::ranks. The others get runs that hold
/// their place in the numbering, and that narrowRuns() then drops. Returns false where the files' first lines do not
/// tell which is which, and all must be read.
bool readOnlyWantedRanks(std::vector<FileJob>& jobs, const LoadOptions& options, LoadProgress* progress);

} // namespace hws
