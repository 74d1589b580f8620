#include "core/workspace/fleet.h"

#include "core/workspace/run_factors.h"

namespace hws {
namespace {

void addToSum(Ledger& sum, const RunSummary& summary)
{
    if (summary.ledger.isEmpty())
        sum[LedgerPart::Other].joules += summary.energy.value_or(0);
    for (const LedgerPart part : ledgerParts) {
        const Ledger::Entry& entry = summary.ledger[part];
        sum[part].joules += entry.joules;
        sum[part].deviceSeconds += entry.deviceSeconds;
        sum[part].waitingSeconds += entry.waitingSeconds;
        sum[part].count += entry.count;
    }
}

} // namespace

Fleet fleetOf(const Workspace& workspace)
{
    const TimeAxis axis(workspace);
    Fleet fleet;
    std::set<DeviceKind> judgedKinds;
    double weightedGrams = 0;
    for (const OpenRun* run : workspace.selectedRuns()) {
        const RunSummary& summary = *run->summary;
        fleet.factors = fleet.members.emplace_back(Fleet::Member{run, factorsOf(workspace, *run, axis).whole}).factors;
        addToSum(fleet.sum, summary);
        if (!summary.ledger.isEmpty())
            judgedKinds.insert(summary.ledger.kind);
        if (summary.energy)
            fleet.whole.energy = fleet.whole.energy.value_or(0) + *summary.energy;
        if (const QString& doubt = summary.completeness.energyDoubt; !doubt.isEmpty())
            fleet.whole.completeness.doubtEnergy(u"in %1, %2"_s.arg(run->label, doubt));
        weightedGrams += fleet.factors.gramsPerKwh.value_or(0) * summary.energy.value_or(0);
    }
    if (fleet.factors.gramsPerKwh && fleet.whole.energy > 0)
        fleet.factors.gramsPerKwh = weightedGrams / *fleet.whole.energy;
    if (judgedKinds.empty())
        fleet.sum = {};
    else
        fleet.sum.kind = *judgedKinds.begin();
    fleet.whole.waste = fleet.sum.wastedJoules();
    std::ranges::stable_sort(fleet.members, std::greater(),
                             [](const Fleet::Member& each) { return each.run->summary->ledger.wastedJoules(); });
    return fleet;
}

} // namespace hws
