#pragma once

#include "core/analysis/matrix/matrix.h"

#include <map>
#include <span>

namespace hws {

/// By the name that `--pass` gives each.
using PassParameters = std::map<QString, double>;

/// One call of a pass.
struct PassScope {
    /// Indices of the categories in which the runs that are set against each other differ.
    std::vector<size_t> varied;
    PassParameters parameters;
    /// The user switched the pass on for this category, so it does not ask whether it suits.
    bool isForced = false;
};

/// One way to look at a campaign. A new pass is a function and a line in matrixPasses().
struct Pass {
    /// Across varies all unordered categories at once, and along one ordered category at a time.
    enum class Direction { Across, Along };

    QString name;
    Direction direction = Direction::Across;
    PassParameters defaults;
    void (*run)(const PassScope& scope, Matrix& matrix) = nullptr;
};

/// In the order in which they run.
std::span<const Pass> matrixPasses();

void runClusterPass(const PassScope& scope, Matrix& matrix);
void runOutlierPass(const PassScope& scope, Matrix& matrix);
void runSlowdownPass(const PassScope& scope, Matrix& matrix);
void runAmdahlPass(const PassScope& scope, Matrix& matrix);
void runPolynomialPass(const PassScope& scope, Matrix& matrix);

} // namespace hws
