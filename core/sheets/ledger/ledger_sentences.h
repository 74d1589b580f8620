#pragma once

#include "core/analysis/comparison/comparison.h"

namespace hws {

/// "GPU", or "CPU"
QString judgedNoun(const Ledger& ledger);
/// "44%", or "2.4%"
QString shareText(double percent);
/// "45 s", "1 min 55 s", "12 min" or "2.5 h"
QString roughTime(double seconds);

/// How much was wasted. The ledger is not empty.
QString wasteSentence(const Ledger& ledger);
/// That, and then what each large part is, with its evidence.
QString ledgerAnswer(const Run& run, const Ledger& ledger);
/// Why the run's GPUs have no ledger; empty if they have one, or if there are none.
QString noLedgerSentence(const Ledger& ledger);

/// In which parts the energy of a side differs from the baseline's; empty where it does not, or they are unknown.
QString changeByParts(const Comparison& comparison, size_t side);

} // namespace hws
