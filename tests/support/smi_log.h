#pragma once

#include "core/model/text.h"

#include <functional>
#include <vector>

namespace hws::test {

/// 2026-06-01 12:00:00 UTC
constexpr double noon = 1'780'315'200;

/// Writes a simulated log of nvidia-smi.
struct SmiLog {
    /// By the seconds since `start`, and the GPU. NaN leaves the row out.
    std::function<double(double, int)> watts = [](double, int) { return 200; };
    double from = 0;
    double to = 100;
    double step = 0.1;
    int gpus = 1;
    double start = noon;
    /// Readings above 0 stray by up to this many watts.
    double noise = 1;
    unsigned seed = 1;
    /// Each adds a column where it is set.
    QByteArray name;
    std::function<double(double, int)> utilisation;

    QByteArray text() const;
};

std::function<double(double, int)> steady(double watts);

/// What a sensor reads that gives the mean of the past second, and updates it ten times a second.
std::function<double(double, int)> meanOfPastSecond(const std::function<double(double, int)>& watts);

/// Rows of Unix time and name, from seconds since `start`.
QByteArray eventRows(const std::vector<std::pair<double, QByteArray>>& events, double start = noon);

} // namespace hws::test
