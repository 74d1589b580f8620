#pragma once

#include "core/model/run.h"
#include "core/readers/formulas/formula.h"

namespace hws {

/// Throws FormulaError.
std::vector<Formula> parseFormulas(const QStringList& definitions);

/// The series of these formulas take the place of those of any others. A formula may use the ones before it.
void deriveSeries(Sampler& sampler, const std::vector<Formula>& formulas);
void deriveSeries(Run& run, const std::vector<Formula>& formulas);

/// The names of all series that a formula can use, each once.
QStringList operandNames(const std::vector<RunPtr>& runs);

/// Why no device of the runs has what the formula needs.
FormulaError whyNoDeviceFits(const Formula& formula, const std::vector<RunPtr>& runs);

/// Throws that for the first formula of which the runs have no series.
void requireDerivedSeries(const std::vector<Formula>& formulas, const std::vector<RunPtr>& runs);

} // namespace hws
