#pragma once

#include "core/model/run.h"
#include "core/readers/clustercockpit/job_data.h"

namespace hws {

/// Sorts the series of a job into samplers. Where other jobs may have run on its nodes, only accelerators have an
/// energy: an archive holds just those of the job, but the power of whole sockets and nodes.
void addJobDevices(Run& run, std::vector<JobSeries> all, std::optional<qint64> originNs, bool sharesNodes);

} // namespace hws
