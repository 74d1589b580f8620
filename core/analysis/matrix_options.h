#pragma once

#include "core/model/text.h"

namespace hws {

/// How the runs of a benchmark campaign are set against each other.
struct MatrixOptions {
    /// The names of the parts of a file name. Empty numbers them.
    QStringList categories;
    QString separator = u"-"_s;
    /// The text of a YAML table of benchmark figures, and the file that it came from.
    QString extractTable;
    QString extractFile;
    /// Settings that switch a pass off or tune it, as `--pass` spells them.
    QStringList passSettings;

    bool operator==(const MatrixOptions&) const = default;
};

} // namespace hws
