#pragma once

#include "core/model/run.h"

#include <string_view>

namespace hws {

/// Well above the largest jobs that are run.
constexpr int maximumTraceRanks = 50'000'000;

/// What a log says about its job.
struct DxtHeader {
    std::vector<Fact> facts;
    /// 0 until it is stated.
    int rankCount = 0;
    std::optional<qint64> originNs;
    std::optional<double> runTime;
    /// The sections that the list of regions promises, such as "DXT_POSIX".
    QStringList tracedModules;

    /// `comment` is without its "#". Returns what is wrong with it, or nothing.
    QString addComment(std::string_view comment);
};

} // namespace hws
