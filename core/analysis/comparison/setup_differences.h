#pragma once

#include "core/analysis/comparison/comparison.h"

namespace hws {

/// Something about the hardware or the recording that is not the same in all runs, and may explain a change.
struct SetupDifference {
    QString name;
    /// For each side.
    QStringList values;
};

std::vector<SetupDifference> setupDifferences(const std::vector<ComparedSide>& sides);

} // namespace hws
