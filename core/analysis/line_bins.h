#pragma once

#include "core/model/sampler.h"

#include <limits>

namespace hws {

/// What one or more lines did within a stretch of time.
struct LineBin {
    double area = 0;
    double seconds = 0;
    double sampleSum = 0;
    double samples = 0;
    double lowest = std::numeric_limits<double>::infinity();
    double highest = -std::numeric_limits<double>::infinity();
    /// Of the samples in it, and of those nearest to it where a line merely passes through.
    Range sampled{std::numeric_limits<double>::infinity(), -std::numeric_limits<double>::infinity()};

    /// Weighted by time, or the plain mean of samples that no line joins. NaN for an empty bin.
    double mean() const;
    double maximum() const;
    double minimum() const;
    void add(const LineBin& other);
};

/// Adds the series, as its line is drawn, to the bins between `edges`. `offset` leads from its time to theirs.
/// Returns all that it added, as one bin.
LineBin addToBins(const Sampler& sampler, const Series& series, double offset, const Values& edges,
                  std::vector<LineBin>& bins);

} // namespace hws
