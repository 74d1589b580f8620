#pragma once

#include "core/analysis/run_summary.h"

namespace hws {

/// The devices of one host that count in the run's energy.
struct NodeEnergy {
    /// Empty for the devices that name none.
    QString host;
    double joules = 0;
    std::vector<size_t> samplers;
    /// Of the first device whose energy is incomplete.
    QString doubt;
};

/// In the order of the samplers. None where no device names its host.
std::vector<NodeEnergy> nodeEnergies(const Run& run, const RunSummary& summary);

struct OddNode {
    /// Index into the nodes.
    size_t node = 0;
    /// Against the median of the others.
    double percent = 0;
};

/// The node whose energy is farthest from that of its like, if it is clearly apart. docs/folders.md has the rule.
std::optional<OddNode> oddNodeOf(const std::vector<NodeEnergy>& nodes);

} // namespace hws
