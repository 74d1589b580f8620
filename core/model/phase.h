#pragma once

#include "core/model/completeness.h"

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
    /// As recorded, in lower case: "ok", "error", "skipped" or "pending" from the usual writer.
    QString status;
    QString error;

    /// The joules of it that the ledger counts as waste; empty where no device could be judged.
    std::optional<double> waste;

    /// What correcting the sensors' lag has added to the energy; empty where none was corrected.
    std::optional<double> lagCorrection;
    /// What it would add for the sensors whose window is unknown, if theirs were the long one.
    double possibleLag = 0;
    /// It rests on too few samples, or the sensor's window blurs it.
    bool isTooShort = false;

    Completeness completeness;
    /// How many of the run's devices do not have it.
    int devicesWithout = 0;

    enum class Outcome { Done, Skipped, Pending, Failed };
    /// An error, or a status that is not known to be harmless, is a failure.
    Outcome outcome() const;
    std::optional<double> meanPower() const;
    /// 100 for one busy core.
    std::optional<double> cpuPercent() const;
};

/// What the time before the first event is called. In a run without events, it is the only phase.
QString startPhaseName();
bool isStartPhase(const QString& name);

} // namespace hws
