#pragma once

#include "core/analysis/comparison/comparison.h"

namespace hws {

/// "GPU", or "processor"
QString judgedNoun(const Ledger& ledger);
/// "44%", or "2.4%"
QString shareText(double percent);
/// "45 s", "12 min" or "2.5 h"
QString roughTime(double seconds);
/// "gpu0, gpu1, gpu2 and 4 more"
QString namesOfSamplers(const Run& run, const std::vector<size_t>& samplers);

/// How much was wasted. The ledger is not empty.
QString wasteSentence(const Ledger& ledger);
/// That, and then what each large part is, with its evidence.
QString ledgerAnswer(const Run& run, const Ledger& ledger);

/// In which parts the energy of a side differs from the baseline's; empty where it does not, or they are unknown.
QString changeByParts(const Comparison& comparison, size_t side);

} // namespace hws
