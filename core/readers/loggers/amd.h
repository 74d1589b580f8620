#pragma once

#include "core/readers/rows/log_run.h"

namespace hws {

/// Adds all GPUs of a log of amd-smi or rocm-smi. Both list each die and each partition as a GPU, and only one of a
/// package reports its power. The others then count as details of that one, and not as GPUs whose sensor has failed.
void addAmdGpus(LogRun& log, std::vector<Sampler> gpus);

} // namespace hws
