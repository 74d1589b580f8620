#pragma once

#include <QProcessEnvironment>

namespace hws {

/// Our place among the tasks that srun or mpirun has started.
struct Launch {
    /// The start of the files' names. All tasks work out the same, without a word between the nodes.
    QString name;
    int task = 0;
    int taskCount = 1;
};

Launch launchOf(const QProcessEnvironment& environment);

} // namespace hws
