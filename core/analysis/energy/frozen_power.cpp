#include "core/analysis/energy/frozen_power.h"

#include "core/analysis/statistics/median.h"

#include <cmath>

namespace hws {
namespace {

/// One value, from the row that brings it to the row that replaces it.
struct Hold {
    Range time;
    double watts = 0;
    size_t rows = 0;
};

constexpr size_t fewestFrozenRows = 12;

bool hasLongRepeat(const Values& watts)
{
    size_t repeats = 0;
    for (size_t row = 1; row < watts.size() && repeats + 1 < fewestFrozenRows; ++row)
        repeats = watts[row] == watts[row - 1] ? repeats + 1 : 0;
    return repeats + 1 >= fewestFrozenRows;
}

std::vector<Hold> holdsOf(const Values& times, const Values& watts)
{
    std::vector<Hold> holds;
    for (size_t first = 0, end = 0; first < watts.size(); first = end) {
        for (end = first + 1; end < watts.size() && watts[end] == watts[first];)
            ++end;
        if (watts[first] > 0)
            holds.push_back({Range{times[first], times[std::min(end, times.size() - 1)]}, watts[first], end - first});
    }
    return holds;
}

/// Such a sensor holds one value for minutes on an idle or a capped device.
bool readsWholeWatts(const std::vector<Hold>& holds)
{
    const auto whole =
        std::ranges::count_if(holds, [](const Hold& hold) { return hold.watts == std::floor(hold.watts); });
    return whole * 2 > std::ssize(holds);
}

/// Tells whether the sensor's readings usually vary at a given level of power.
class Liveliness
{
public:
    Liveliness(std::vector<Hold> ordinary, double update)
        : m_holds(std::move(ordinary))
    {
        constexpr double mostUpdatesOfLivelyHold = 2.5;
        std::ranges::sort(m_holds, {}, &Hold::watts);
        for (const Hold& hold : m_holds) {
            const bool isLively = hold.time.span() <= mostUpdatesOfLivelyHold * update;
            m_seconds.push_back(m_seconds.back() + hold.time.span());
            m_livelySeconds.push_back(m_livelySeconds.back() + (isLively ? hold.time.span() : 0));
        }
    }

    /// Many sensors are calmer when the device idles, so the readings near that level decide, where there are enough.
    bool isLivelyAt(double watts) const
    {
        constexpr size_t fewestHolds = 10;
        auto first = size_t(std::ranges::lower_bound(m_holds, 0.9 * watts, {}, &Hold::watts) - m_holds.begin());
        auto end = size_t(std::ranges::upper_bound(m_holds, 1.1 * watts, {}, &Hold::watts) - m_holds.begin());
        if (end - first < fewestHolds) {
            first = 0;
            end = m_holds.size();
        }
        return end - first >= fewestHolds &&
               m_livelySeconds[end] - m_livelySeconds[first] >= 0.9 * (m_seconds[end] - m_seconds[first]);
    }

private:
    /// By their watts.
    std::vector<Hold> m_holds;
    /// Running sums over them.
    Values m_seconds{0};
    Values m_livelySeconds{0};
};

} // namespace

std::vector<Range> frozenStretches(const Values& times, const Values& watts)
{
    // Some NVIDIA cards update only once a second while they idle.
    constexpr double fewestSeconds = 3;
    if (!hasLongRepeat(watts))
        return {};
    std::vector<Hold> holds = holdsOf(times, watts);
    if (holds.empty() || readsWholeWatts(holds))
        return {};
    Values seconds(holds.size());
    std::ranges::transform(holds, seconds.begin(), [](const Hold& hold) { return hold.time.span(); });
    const double update = median(std::move(seconds));
    const auto isLong = [&](const Hold& hold) {
        return hold.rows >= fewestFrozenRows && hold.time.span() >= std::max(fewestSeconds, fewestFrozenRows * update);
    };
    std::vector<Hold> suspects;
    std::ranges::copy_if(holds, std::back_inserter(suspects), isLong);
    if (suspects.empty())
        return {};
    std::erase_if(holds, isLong);
    const Liveliness liveliness(std::move(holds), update);
    std::vector<Range> frozen;
    for (const Hold& hold : suspects) {
        if (liveliness.isLivelyAt(hold.watts))
            frozen.push_back(hold.time);
    }
    return frozen;
}

} // namespace hws
