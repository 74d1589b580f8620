#include "core/analysis/comparison/sweep.h"

#include "core/analysis/comparison/setup_differences.h"

namespace hws {

double Sweep::longestWithinSlowdown() const
{
    // 105 s is within 5% of 100 s, whichever way the product rounds.
    return front.front().time * (1 + maxSlowdown / 100) * (1 + 1e-12);
}

const Sweep::Point& Sweep::leastEnergyWithinSlowdown() const
{
    return *std::prev(std::ranges::upper_bound(front, longestWithinSlowdown(), {}, &Point::time));
}

std::vector<size_t> sidesWithinNoise(const Sweep& sweep, const Comparison& comparison, const Sweep::Point& point,
                                     double longest)
{
    std::vector<size_t> sides;
    for (const Sweep::Point& other : sweep.points) {
        if (other.side == point.side || other.time > longest)
            continue;
        const std::optional<double> margin = comparison.margin(point.side, other.side, std::nullopt, Quantity::Energy);
        if (!margin || other.energy - point.energy <= *margin)
            sides.push_back(other.side);
    }
    return sides;
}

Sweep sweepOf(const Comparison& comparison, double maxSlowdown)
{
    Sweep sweep{.maxSlowdown = maxSlowdown};
    for (size_t side = 0; side < comparison.sides().size(); ++side) {
        sweep.hasRepeats |= comparison.sides()[side].members.size() > 1;
        const double time = comparison.mean(side, std::nullopt, Quantity::Time).value_or(0);
        const double energy = comparison.mean(side, std::nullopt, Quantity::Energy).value_or(0);
        if (time > 0 && energy > 0 && !comparison.doubt(side, std::nullopt, Quantity::Time) &&
            !comparison.doubt(side, std::nullopt, Quantity::Energy))
            sweep.points.push_back({side, time, energy});
    }
    const auto figures = [](const Sweep::Point& point) { return std::pair(point.time, point.energy); };
    std::ranges::stable_sort(sweep.points, {}, figures);
    for (const Sweep::Point& point : sweep.points) {
        if (sweep.front.empty() || point.energy < sweep.front.back().energy ||
            figures(point) == figures(sweep.front.back()))
            sweep.front.push_back(point);
    }
    if (std::vector<SetupDifference> differences = setupDifferences(comparison.sides());
        differences.size() == 1 && differences.front().values.removeDuplicates() == 0) {
        sweep.setting = differences.front().name;
        sweep.settingValues = differences.front().values;
    }
    return sweep;
}

} // namespace hws
