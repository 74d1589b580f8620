#include "core/analysis/ledger/waiting.h"

#include "core/analysis/statistics/median.h"

namespace hws {
namespace {

/// What the few do for whom most wait in that slot; Unknown where it is no such slot.
Activity activityOfTheFew(const SlotTally& tally)
{
    if (tally.resting > 0 && tally.waiting >= tally.resting && tally.waiting > tally.working)
        return Activity::Rests;
    if (tally.working > 0 && tally.waiting >= tally.working && tally.waiting > tally.resting)
        return Activity::Works;
    return Activity::Unknown;
}

void findWaitedForIn(LedgerPart part, Ledger::Entry& entry, const std::vector<const ActiveDevice*>& used,
                     const std::vector<SlotTally>& tallies)
{
    constexpr size_t fewestSlots = 2;
    // Devices that take turns have no culprit.
    constexpr double leastShare = 0.6;
    Values waiters;
    for (const SlotTally& tally : tallies) {
        if (tally.part == part && activityOfTheFew(tally) != Activity::Unknown)
            waiters.push_back(tally.waiting);
    }
    const auto slotsOfPart = double(std::ranges::count(tallies, part, &SlotTally::part));
    if (waiters.size() < fewestSlots || double(waiters.size()) < 0.1 * slotsOfPart)
        return;
    for (const ActiveDevice* device : used) {
        double awaited = 0;
        for (size_t slot = 0; slot < device->size(); ++slot) {
            const SlotTally& tally = tallies[device->firstSlot + slot];
            const Activity own = device->activities[slot];
            if (tally.part == part && own != Activity::Unknown && own == activityOfTheFew(tally))
                ++awaited;
        }
        if (awaited > leastShare * double(waiters.size()))
            entry.waitsFor.push_back(device->sampler);
    }
    entry.waiters = qint64(median(std::move(waiters)));
}

} // namespace

void findWaitedFor(Ledger& ledger, const std::vector<const ActiveDevice*>& used, const std::vector<SlotTally>& tallies)
{
    for (const LedgerPart part : {LedgerPart::Stall, LedgerPart::Imbalance})
        findWaitedForIn(part, ledger[part], used, tallies);
}

} // namespace hws
