#pragma once

#include "core/readers/loader.h"

namespace hws {

// What LoadOptions do to runs that have been read.

/// Joins the runs of one file per rank, given in rank order. Where the files hold reruns, the n-th runs make the n-th
/// job. Throws Error where that is ambiguous.
std::vector<Run> mergeRanks(std::vector<std::vector<Run>> files);

/// Keeps only the metrics, devices and ranks that the options list. Throws Error for a choice that no run has.
void narrowRuns(std::vector<Run>& runs, const LoadOptions& options);

/// Frees the samples that narrowRuns() is sure to drop, so that a part of a job opens where the whole would not fit. It
/// leaves what tells reruns apart, and the names that narrowRuns() offers.
void releaseUnwanted(Sampler& sampler, const LoadOptions& options);

/// Names each sampler's node, and marks the second recording of a device on one node as a duplicate.
void assignNodes(Run& run, int ranksPerNode);

} // namespace hws
