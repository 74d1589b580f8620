#pragma once

#include "core/model/run.h"

namespace hws {

/// Makes a job of the runs of one file per rank, given in rank order. Where the files hold reruns, the n-th runs make
/// the n-th job. Throws Error where that is ambiguous.
/// With `logsAreNodes`, a log that names no host takes the name of its file or folder.
std::vector<Run> mergeRanks(std::vector<std::vector<Run>> files, bool logsAreNodes);

} // namespace hws
