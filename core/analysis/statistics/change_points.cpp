#include "core/analysis/statistics/change_points.h"

#include "core/analysis/statistics/median.h"
#include "core/analysis/statistics/welch.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace hws {
namespace {

/// A level lasts for this many values or more.
constexpr size_t shortestLevel = fewestForStep / 2;
constexpr double smallestStep = 0.01;

double medianOfPart(const Values& values, size_t first, size_t end)
{
    return median(Values(values.begin() + std::ptrdiff_t(first), values.begin() + std::ptrdiff_t(end)));
}

/// From the differences between neighbours, which a step or an odd value hardly moves.
double noiseOf(const Values& values)
{
    constexpr double deviationsPerSigma = 0.6745;
    Values differences(values.size() - 1);
    for (size_t index = 0; index < differences.size(); ++index)
        differences[index] = std::abs(values[index + 1] - values[index]);
    return std::max(median(std::move(differences)) / deviationsPerSigma / std::numbers::sqrt2, smallestStep / 10);
}

/// A value far from the median of the five around it becomes that median.
Values withoutOddValues(const Values& values, double noise)
{
    constexpr size_t window = 2 * shortestLevel - 1;
    Values calm = values;
    for (size_t index = 0; index < values.size(); ++index) {
        const size_t first = std::min(std::max(index, window / 2) - window / 2, values.size() - window);
        if (const double usual = medianOfPart(values, first, first + window);
            std::abs(values[index] - usual) > 3 * noise)
            calm[index] = usual;
    }
    return calm;
}

/// Binary segmentation: each part is cut where its two means lie most surely apart.
std::vector<size_t> cutsOf(const Values& values, double leastDistance)
{
    Values sums(values.size() + 1);
    std::partial_sum(values.begin(), values.end(), sums.begin() + 1);
    std::vector<size_t> cuts{0, values.size()};
    for (size_t part = 0; part + 1 < cuts.size();) {
        const size_t first = cuts[part];
        const size_t end = cuts[part + 1];
        std::pair<double, size_t> best(leastDistance, 0);
        for (size_t cut = first + shortestLevel; cut + shortestLevel <= end; ++cut) {
            const auto left = double(cut - first);
            const auto right = double(end - cut);
            const double difference = std::abs((sums[cut] - sums[first]) / left - (sums[end] - sums[cut]) / right);
            best = std::max(best, {difference / std::sqrt(1 / left + 1 / right), cut});
        }
        if (best.second == 0)
            ++part;
        else
            cuts.insert(cuts.begin() + std::ptrdiff_t(part + 1), best.second);
    }
    return cuts;
}

} // namespace

std::vector<LevelStep> levelSteps(const Values& values, double chance)
{
    if (values.size() < fewestForStep)
        return {};
    Values logs(values.size());
    std::ranges::transform(values, logs.begin(), [](double value) { return std::log(value); });
    const double noise = noiseOf(logs);
    const auto count = double(values.size());
    // A median estimates the noise less precisely than a mean, so only half of the values count as degrees of freedom.
    const double score = studentQuantile(count / 2, chance / 2 / (count - fewestForStep + 1));
    const std::vector<size_t> cuts = cutsOf(withoutOddValues(logs, noise), score * noise);
    std::vector<LevelStep> steps;
    for (size_t cut = 1; cut + 1 < cuts.size(); ++cut) {
        const LevelStep step{cuts[cut], medianOfPart(values, cuts[cut - 1], cuts[cut]),
                             medianOfPart(values, cuts[cut], cuts[cut + 1])};
        if (std::abs(step.percent()) >= 100 * smallestStep)
            steps.push_back(step);
    }
    return steps;
}

} // namespace hws
