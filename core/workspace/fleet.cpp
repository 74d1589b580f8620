#include "core/workspace/fleet.h"

#include "core/workspace/run_factors.h"

#include <QDir>
#include <QFileInfo>

namespace hws {
namespace {

void addToSum(Ledger& sum, const RunSummary& summary)
{
    const Ledger ledger = ledgerOrUnjudged(summary);
    for (const LedgerPart part : ledgerParts) {
        const Ledger::Entry& entry = ledger[part];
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
    for (Warning file : workspace.unread) {
        file.file = QFileInfo(QDir::cleanPath(file.file)).fileName();
        if (file.losesData())
            fleet.whole.completeness.doubtEnergy(u"%1 cannot be read"_s.arg(file.file));
        fleet.unread.push_back(std::move(file));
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

bool hasFleet(const Workspace& workspace)
{
    constexpr size_t fewestJobs = 3;
    constexpr size_t mostRepeats = 16;
    constexpr double unlikeWastePoints = 5;
    Values joules;
    Values waste;
    for (const OpenRun* run : workspace.selectedRuns()) {
        if (run->repeat == Repeat::None && run->setting.isEmpty() && !run->summary->ledger.isEmpty()) {
            joules.push_back(run->summary->energy.value_or(0));
            waste.push_back(run->summary->ledger.wastedPercent().value_or(0));
        }
    }
    if (joules.size() < fewestJobs)
        return false;
    const bool areUnlike = std::ranges::max(joules) > 1.5 * std::ranges::min(joules) ||
                           std::ranges::max(waste) > unlikeWastePoints + std::ranges::min(waste);
    return joules.size() > mostRepeats ||
           (areUnlike && !std::ranges::all_of(workspace.selectedRuns(), &OpenRun::isCappedOnPurpose));
}

double spreadOfEnergies(const Workspace& workspace)
{
    Values joules;
    for (const OpenRun* run : workspace.selectedRuns())
        joules.push_back(run->summary->energy.value_or(0));
    std::ranges::sort(joules);
    return joules.empty() ? 1 : joules[joules.size() * 3 / 4] / std::max(joules[joules.size() / 4], 1e-9);
}

bool isPlainlyFleet(const Workspace& workspace)
{
    constexpr size_t fewestJobs = 8;
    return workspace.selectedRuns().size() >= fewestJobs && hasFleet(workspace) && spreadOfEnergies(workspace) > 3;
}

Ledger ledgerOrUnjudged(const RunSummary& summary)
{
    Ledger ledger{.kind = summary.ledger.kind, .entries = summary.ledger.entries};
    if (ledger.isEmpty())
        ledger[LedgerPart::Other].joules = summary.energy.value_or(0);
    return ledger;
}

std::optional<LedgerPart> mainCause(const Ledger& ledger)
{
    const std::vector<LedgerPart> parts = ledger.wasteByEnergy();
    return parts.empty() || ledger.isHealthy() ? std::nullopt : std::optional(parts.front());
}

} // namespace hws
