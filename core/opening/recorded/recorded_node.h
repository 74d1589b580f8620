#pragma once

#include "core/model/run.h"
#include "core/recording/task_file.h"

#include <map>

namespace hws {

/// The samplers of each log, by its logger and the task that wrote it.
using RecordedLogs = std::map<std::pair<QString, int>, std::vector<Sampler>>;

/// Counts the log's times from the job's start, which is in nanoseconds since 1970.
void putOnClockOfJob(Run& log, qint64 start);

/// Each device that a task of the node could use, once, from the first start of a task to the last end. All tasks have
/// a start.
std::vector<Sampler> devicesOfNode(const std::vector<Task>& tasks, const RecordedLogs& logs, qint64 jobStart,
                                   Completeness& completeness);

} // namespace hws
