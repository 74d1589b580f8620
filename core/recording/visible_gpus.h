#pragma once

#include "core/recording/task_file.h"

#include <QProcessEnvironment>

#include <functional>

namespace hws {

struct VisibleGpus {
    /// The job's own; nothing stands for all.
    std::optional<std::vector<TaskGpu>> gpus;
    /// The same for two tasks if the logger shows both the same GPUs. Slurm's cgroups may hide some from each.
    QString view;
    /// Why their energy may not be the job's.
    QString doubt;
};

/// What the vendor's tool prints for these arguments.
using AskTool = std::function<QString(const QString& arguments)>;

// Each follows the variables by which its vendor's runtime chooses GPUs.
VisibleGpus visibleNvidiaGpus(const AskTool& ask, const QProcessEnvironment& environment);
VisibleGpus visibleAmdGpus(const AskTool& ask, const QProcessEnvironment& environment);
VisibleGpus visibleIntelGpus(const AskTool& ask, const QProcessEnvironment& environment);

/// Eight hexadecimal digits that stand for a text, and do not give it away.
QString shortKeyOf(const QString& text);

} // namespace hws
