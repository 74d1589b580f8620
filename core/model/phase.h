#pragma once

#include "core/model/text.h"

#include <optional>
#include <utility>
#include <vector>

namespace hws {

/// A named interval: a stretch between two events, or a stage of a pipeline. What was not recorded is empty.
struct Phase {
    QString name;
    /// How many stretches of this name are rolled up here.
    int count = 1;
    double start = 0;
    std::optional<double> duration;
    std::optional<double> energy;

    std::optional<double> cpuTime;
    std::optional<double> peakMemoryMb;
    std::optional<double> memoryDeltaMb;
    std::optional<double> gpuDeltaMb;
    std::vector<std::pair<QString, double>> throughput;
    /// "ok", "error", "skipped" or "pending"; empty where none was recorded.
    QString status;
    QString error;

    /// It rests on fewer than ten samples.
    bool isTooShort = false;

    bool completed() const { return status.isEmpty() || status == u"ok"; }
    std::optional<double> meanPower() const;
    /// 100 for one busy core.
    std::optional<double> cpuPercent() const;
};

} // namespace hws
