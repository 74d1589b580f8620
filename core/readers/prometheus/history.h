#pragma once

#include "core/readers/prometheus/answers.h"

namespace hws::prometheus {

/// Reads all answers as one history, and gives for each file the runs that begin in it. Throws Error where no series
/// has the `runLabel`, which may be empty.
std::vector<std::vector<Run>> runsOfHistory(std::vector<AnswerFile> files, const QString& runLabel,
                                            LoadProgress* progress);

} // namespace hws::prometheus
