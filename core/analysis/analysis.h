#pragma once

#include "core/analysis/matrix/matrix.h"

#include <QHash>

namespace hws {

/// All that is worth a look in some runs, to which it refers.
struct Analysis {
    Matrix matrix;
    /// Those across the runs, and then those within each. With several runs, each message names its own.
    Findings found;
    QHash<RunId, const OpenRun*> runs;
};

/// Adds the findings within each run to those of analyseMatrix().
Analysis analyse(std::vector<const OpenRun*> runs, Matrix matrix);

} // namespace hws
