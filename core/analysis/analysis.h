#pragma once

#include "core/analysis/matrix/matrix.h"

#include <QHash>

namespace hws {

/// All that is worth a look in the selected runs. It refers to the workspace that it was made from.
struct Analysis {
    Matrix matrix;
    /// Those across the runs, and then those within each. With several runs, each message names its own.
    Findings found;
    QHash<RunId, const OpenRun*> runs;
};

/// Adds the findings within each run to those of analyseMatrix().
Analysis analyse(const Workspace& workspace, Matrix matrix);

} // namespace hws
