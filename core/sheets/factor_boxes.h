#pragma once

#include "core/sheets/sheet.h"

namespace hws {

/// A run with what the settings make of it.
struct FactoredRun {
    const OpenRun* run = nullptr;
    const RunFactors* factors = nullptr;
};

/// The settings that do not fit a run.
Box factorProblemsBox(const std::vector<FactoredRun>& runs);

/// The energy above idle and for each unit of work, of one run or of several.
Box idleAndWorkBox(const std::vector<FactoredRun>& runs);

/// Says which devices and which factors the cost and the carbon rest on; empty where there are neither.
QString costAndCarbonBasis(const FactoredRun& run);

} // namespace hws
