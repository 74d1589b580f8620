#include "core/analysis/ledger/activity.h"

#include "core/analysis/ledger/power_levels.h"
#include "core/model/parallel.h"
#include "core/readers/failed_power.h"

#include <cmath>
#include <map>

namespace hws {
namespace {

using enum Activity;

/// A stretch that is shorter goes to its neighbours.
constexpr double shortestSeconds = 2;
/// A noisy load dips for a moment, which power alone cannot tell from a rest.
constexpr double shortestRestByPower = 4;
constexpr float spinningPercent = 80;

bool isWork(Activity activity)
{
    return activity == Works;
}

bool isIdling(Activity activity)
{
    return activity == Rests || activity == Waits;
}

void setActivity(ActiveDevice& device, size_t first, size_t end, Activity activity)
{
    std::ranges::fill(std::span(device.activities).subspan(first, end - first), activity);
}

bool worksForSlots(const ActiveDevice& device, size_t fewest)
{
    return !std::ranges::search_n(device.activities, std::ptrdiff_t(fewest), Works).empty();
}

/// Some drivers and partitioned GPUs report 0% whatever runs, while the power is more than any GPU idles at.
bool hasDeadUtilisation(const Sampler& sampler, const ActiveDevice& device)
{
    constexpr double mostIdleWatts = 300;
    if (std::ranges::any_of(device.percents, [](float percent) { return percent >= restingPercent; }))
        return false;
    const double high = std::min(mostIdleWatts, 0.6 * powerLimitOf(sampler).value_or(2 * mostIdleWatts));
    return std::ranges::count_if(device.watts, [&](float watts) { return watts > high; }) >= 3;
}

/// Whatever is busy at low power waits for now. confirmWaits() asks for the evidence.
void judgeByUtilisation(ActiveDevice& device, const DeviceLevels& own, const std::optional<PowerLevels>& levels)
{
    for (size_t slot = 0; slot < device.size(); ++slot) {
        const float percent = device.percents[slot];
        if (percent < own.restingPercent)
            device.activities[slot] = Rests;
        else if (percent >= spinningPercent && levels && device.watts[slot] < levels->low)
            device.activities[slot] = Waits;
        else if (!std::isnan(percent))
            device.activities[slot] = Works;
    }
}

/// In a slow log, one reading of utilisation speaks for a long time, but has looked at under a second of it.
void dropRestsAtFullPower(ActiveDevice& device, const DeviceLevels& own)
{
    constexpr size_t mostReadings = 3;
    const auto drawsAsAtWork = [&](float watts) { return own.working > 0 && watts > 0.8 * own.working; };
    forEachStretchOf(device.activities, isIdling, [&](size_t first, size_t end) {
        if (end - first <= mostReadings &&
            std::ranges::all_of(std::span(device.watts).subspan(first, end - first), drawsAsAtWork))
            setActivity(device, first, end, Works);
    });
}

void judgeByPower(ActiveDevice& device, const DeviceLevels& own, const std::optional<PowerLevels>& levels)
{
    if (!levels || !levels->floorIsIdle)
        return;
    // It has a rest and a load of its own, both far below the others', so it is a smaller GPU.
    if (own.working < levels->low && own.working > 2 * own.floor)
        return;
    device.restingWatts = levels->low;
    for (size_t slot = 0; slot < device.size(); ++slot) {
        if (const float watts = device.watts[slot]; watts > 0)
            device.activities[slot] = watts < levels->low ? Rests : Works;
    }
}

/// Waiting takes a like device that rests or works at full power. One that never works is no evidence.
void confirmWaits(const std::vector<ActiveDevice*>& like, const PowerLevels& levels, const SlotClock& clock)
{
    std::vector<bool> hasEvidence(clock.slotCount());
    for (ActiveDevice* device : like) {
        if (!worksForSlots(*device, clock.slotsFor(shortestSeconds))) {
            // All that it ever does is light.
            std::ranges::replace(device->activities, Waits, Works);
            continue;
        }
        for (size_t slot = 0; slot < device->size(); ++slot) {
            const Activity activity = device->activities[slot];
            if (activity == Rests || (activity == Works && device->watts[slot] >= levels.full))
                hasEvidence[device->firstSlot + slot] = true;
        }
    }
    for (ActiveDevice* device : like) {
        for (size_t slot = 0; slot < device->size(); ++slot) {
            if (device->activities[slot] == Waits && !hasEvidence[device->firstSlot + slot])
                device->activities[slot] = Works;
        }
    }
}

void judgeLikeDevices(const std::vector<ActiveDevice*>& like, const SlotClock& clock)
{
    std::vector<DeviceLevels> own(like.size());
    parallelFor(like.size(), [&](size_t index) { own[index] = levelsOf(*like[index]); });
    // A processor's power says little: it spins at nearly its full power.
    const std::optional<PowerLevels> levels = clock.kind() == DeviceKind::Gpu ? levelsOfLikeDevices(own) : std::nullopt;
    parallelFor(like.size(), [&](size_t index) {
        ActiveDevice& device = *like[index];
        device.activities.assign(device.size(), Unknown);
        if (device.percents.empty())
            judgeByPower(device, own[index], levels);
        else
            judgeByUtilisation(device, own[index], levels);
        if (clock.isSlow())
            dropRestsAtFullPower(device, own[index]);
    });
    if (levels)
        confirmWaits(like, *levels, clock);
}

/// A few slots without readings go to their neighbours, and count as work unless both of them idle.
void bridgeShortGaps(ActiveDevice& device)
{
    constexpr size_t mostSlots = 5;
    const auto isUnknown = [](Activity activity) { return activity == Unknown; };
    forEachStretchOf(device.activities, isUnknown, [&](size_t first, size_t end) {
        if (end - first > mostSlots || end - first == device.size())
            return;
        const Activity before = device.activities[first > 0 ? first - 1 : end];
        const Activity after = end < device.size() ? device.activities[end] : before;
        setActivity(device, first, end, isWork(after) ? Works : before);
    });
}

void fillShortPauses(ActiveDevice& device, const SlotClock& clock)
{
    const size_t fewest = clock.slotsFor(device.restingWatts ? shortestRestByPower : shortestSeconds);
    forEachStretchOf(device.activities, isIdling, [&](size_t first, size_t end) {
        const bool followsWork = first > 0 && isWork(device.activities[first - 1]);
        const bool precedesWork = end < device.size() && isWork(device.activities[end]);
        const bool isBetweenWork = followsWork && precedesWork;
        if (end - first < (isBetweenWork ? fewest : clock.slotsFor(shortestSeconds)) && (followsWork || precedesWork))
            setActivity(device, first, end, Works);
    });
}

/// A moment of work while a job starts or stalls is none. A device whose work comes mostly in such bursts keeps them.
void dropBlips(ActiveDevice& device, const SlotClock& clock)
{
    constexpr size_t fewestBursts = 3;
    std::vector<std::pair<size_t, size_t>> blips;
    forEachStretchOf(device.activities, isWork, [&](size_t first, size_t end) {
        if (end - first < clock.slotsFor(shortestSeconds))
            blips.emplace_back(first, end);
    });
    if (blips.size() >= fewestBursts && 2 * std::ssize(blips) > std::ranges::count(device.activities, Works))
        return;
    for (const auto& [first, end] : blips) {
        if (first > 0 && isIdling(device.activities[first - 1]))
            setActivity(device, first, end, device.activities[first - 1]);
        else if (end < device.size() && isIdling(device.activities[end]))
            setActivity(device, first, end, device.activities[end]);
    }
}

} // namespace

std::vector<ActiveDevice> judgeActivity(const Run& run, std::vector<SlottedDevice> devices, const SlotClock& clock)
{
    std::vector<ActiveDevice> judged;
    judged.reserve(devices.size());
    std::map<std::pair<QString, QString>, std::vector<ActiveDevice*>> byModel;
    for (SlottedDevice& slotted : devices) {
        ActiveDevice& device = judged.emplace_back(ActiveDevice{std::move(slotted)});
        const Sampler& sampler = run.samplers[device.sampler];
        if (hasDeadUtilisation(sampler, device))
            device.percents.clear();
        const Fact* model = findFact(sampler.facts, FactRole::Model);
        byModel[{sampler.hardware.vendor, model ? model->value : QString()}].push_back(&device);
    }
    for (const auto& [model, like] : byModel)
        judgeLikeDevices(like, clock);
    parallelFor(judged.size(), [&](size_t index) { bridgeShortGaps(judged[index]); });
    std::erase_if(judged, [](const ActiveDevice& device) {
        return std::ranges::count(device.activities, Unknown) == std::ssize(device.activities);
    });
    const bool hasLongerWork = std::ranges::any_of(
        judged, [&](const ActiveDevice& device) { return worksForSlots(device, clock.slotsFor(shortestSeconds)); });
    // One busy core of many is under 10%, and no idle processor.
    if (clock.kind() == DeviceKind::Cpu && !hasLongerWork)
        return {};
    parallelFor(judged.size(), [&](size_t index) {
        fillShortPauses(judged[index], clock);
        if (hasLongerWork)
            dropBlips(judged[index], clock);
    });
    return judged;
}

} // namespace hws
