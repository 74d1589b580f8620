#pragma once

#include "core/workspace/workspace.h"

namespace hws {

/// The ledgers of the selected runs together. It refers to the workspace's runs.
struct Fleet {
    struct Member {
        const OpenRun* run = nullptr;
        Factors factors;
    };

    /// The most wasted joules first.
    std::vector<Member> members;
    /// As Workspace::unread, with the file's name alone.
    std::vector<Warning> unread;
    /// It has the sums alone, and the energy of runs without a ledger as not judged. It is empty if no run has one.
    Ledger sum;
    /// Of all runs together, with the doubt of any.
    Phase whole;
    /// Their carbon intensity is the mean by energy.
    Factors factors;
};

Fleet fleetOf(const Workspace& workspace);

/// The selected runs are several jobs with ledgers, and neither repeats of each other nor a sweep of power caps.
bool hasFleet(const Workspace& workspace);
/// The upper quartile of their energies over the lower.
double spreadOfEnergies(const Workspace& workspace);
/// They are many, and so unlike that their waste says more than their differences.
bool isPlainlyFleet(const Workspace& workspace);

/// The run's ledger, or one that has all of its energy as not judged.
Ledger ledgerOrUnjudged(const RunSummary& summary);
/// The part that has wasted most; nothing for a healthy run.
std::optional<LedgerPart> mainCause(const Ledger& ledger);

} // namespace hws
