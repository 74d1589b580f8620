#include "core/analysis/ledger/power_levels.h"

#include "core/analysis/statistics/median.h"

#include <cmath>

namespace hws {
namespace {

double quantileOf(std::vector<float> values, double share)
{
    const auto place = values.begin() + std::ptrdiff_t(share * double(values.size() - 1));
    std::ranges::nth_element(values, place);
    return *place;
}

/// A light load crosses the usual threshold by chance, so it rests only well below its own level.
float restingPercentOf(const SlottedDevice& device)
{
    constexpr Range ofLightLoad{4, 30};
    std::vector<float> percents;
    std::ranges::copy_if(device.percents, std::back_inserter(percents), [](float each) { return each >= 0; });
    if (percents.empty() || quantileOf(percents, 0.99) > ofLightLoad.high)
        return restingPercent;
    const double usual = quantileOf(std::move(percents), 0.5);
    return ofLightLoad.contains(usual) ? float(usual / 3) : restingPercent;
}

} // namespace

DeviceLevels levelsOf(const SlottedDevice& device)
{
    const std::vector<float>& watts = device.watts;
    DeviceLevels levels{.floor = std::numeric_limits<double>::infinity()};
    for (size_t slot = 1; slot < watts.size(); ++slot) {
        if (!(watts[slot] > 0 && watts[slot - 1] > 0))
            continue;
        levels.floor = std::min<double>(levels.floor, std::max(watts[slot], watts[slot - 1]));
        if (levels.atStart == 0)
            levels.atStart = std::min(watts[slot], watts[slot - 1]);
    }
    const bool goesByPower = device.percents.empty();
    levels.restingPercent = restingPercentOf(device);
    std::vector<float> atWork;
    for (size_t slot = 0; slot < watts.size(); ++slot) {
        if (watts[slot] > 0 &&
            (goesByPower ? watts[slot] > 2 * levels.floor : device.percents[slot] >= levels.restingPercent))
            atWork.push_back(watts[slot]);
    }
    // A spike is no level. Spinning counts as busy, and may fill most of the time, so there the level lies higher up.
    constexpr size_t fewestSlots = 3;
    if (atWork.size() >= fewestSlots) {
        levels.working = quantileOf(std::move(atWork), goesByPower ? 0.75 : 0.95);
    } else if (goesByPower) {
        std::ranges::copy_if(watts, std::back_inserter(atWork), [](float each) { return each > 0; });
        levels.working = atWork.empty() ? 0 : quantileOf(std::move(atWork), 0.75);
    }
    return levels;
}

std::optional<PowerLevels> levelsOfLikeDevices(const std::vector<DeviceLevels>& devices)
{
    const double floor = std::ranges::min(devices, {}, &DeviceLevels::floor).floor;
    const double highest = std::ranges::max(devices, {}, &DeviceLevels::working).working;
    Values levels;
    for (const DeviceLevels& device : devices) {
        if (device.working >= highest / 2)
            levels.push_back(device.working);
    }
    const double working = median(std::move(levels));
    if (!(floor <= working / 2))
        return std::nullopt;
    // A logger starts before its job, while an evaluation at a third of the power comes later.
    const bool beginsAtFloor =
        std::ranges::any_of(devices, [&](const DeviceLevels& each) { return each.atStart <= 1.25 * floor; });
    return PowerLevels{floor + (working - floor) / 4, (floor + working) / 2,
                       floor <= working / (beginsAtFloor ? 3 : 4)};
}

} // namespace hws
