#pragma once

#include "app/cli/options.h"
#include "core/analysis/comparison/comparison.h"
#include "core/workspace/charts/catalog.h"

namespace hws::cli {

/// Throws Error where there are not two sides.
Comparison comparisonOf(const Workspace& workspace);

void printSummary(const Options& options, const Workspace& workspace, const Catalog& catalog);
ExitCode printComparison(const Options& options, const Workspace& workspace, const Catalog& catalog);

/// For a report: what --compare would exit with, or throw.
ExitCode checkGate(const Options& options, const Workspace& workspace);

void printTrend(const Options& options, const Workspace& workspace);
void printLedger(const Options& options, const Workspace& workspace);
/// The few lines that a person would look for first in the report. A script's output stays as it is.
void printAnswerOnTerminal(const Options& options, const Workspace& workspace);

} // namespace hws::cli
