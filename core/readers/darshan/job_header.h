#pragma once

#include "core/model/run.h"

#include <string_view>

namespace hws {

/// Well above the largest jobs that are run.
constexpr int maximumTraceRanks = 50'000'000;

/// What a log says about its job.
struct JobHeader {
    std::vector<Fact> facts;
    /// 0 until it is stated.
    int rankCount = 0;
    std::optional<qint64> originNs;
    std::optional<double> runTime;
    /// What the list of regions says that the log holds, such as "POSIX" and "DXT_POSIX".
    QStringList modules;

    bool hasTrace() const { return modules.contains(u"DXT_POSIX") || modules.contains(u"DXT_MPIIO"); }

    /// `comment` is without its "#". Returns what is wrong with it, or nothing.
    QString addComment(std::string_view comment);
};

} // namespace hws
