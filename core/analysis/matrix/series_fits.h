#pragma once

#include "core/analysis/matrix/pass.h"

namespace hws {

// What the passes along an ordered category have in common.

/// A fit without coefficients for each series of two or more runs that have the measure.
std::vector<Fit> seriesAlong(const Campaign& campaign, size_t category, size_t measure);

/// One point for each x, with the median of its repeats.
std::vector<Fit::Point> medianPoints(const Fit& series);

/// More of this category is meant to take less time: its name says so, as "threads" does, or half of the series show
/// it. A problem size is not.
bool shouldSpeedUp(const Category& category, const std::vector<Fit>& times);

/// Sets the coefficients and R² by least squares, over as many terms of the fit's model.
void solveFit(Fit& fit, size_t terms);

} // namespace hws
