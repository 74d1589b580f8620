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
    /// It has the sums alone, and the energy of runs without a ledger as not judged. It is empty if no run has one.
    Ledger sum;
    /// Of all runs together, with the doubt of any.
    Phase whole;
    /// Their carbon intensity is the mean by energy.
    Factors factors;
};

Fleet fleetOf(const Workspace& workspace);

} // namespace hws
