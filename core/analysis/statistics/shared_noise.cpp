#include "core/analysis/statistics/shared_noise.h"

#include "core/analysis/statistics/median.h"
#include "core/model/parallel.h"

#include <cmath>
#include <map>

namespace hws {
namespace {

/// The power of two samplers at the same moments, from the middle of the first.
std::pair<Values, Values> readingsSideBySide(const Sampler& one, const Sampler& other, double offset)
{
    constexpr size_t mostReadings = 120;
    const Column& ones = one.findSeries(SeriesRole::Power)->values;
    const Column& others = other.findSeries(SeriesRole::Power)->values;
    const size_t first = (std::max(ones.size(), mostReadings) - mostReadings) / 2;
    std::pair<Values, Values> readings;
    for (size_t sample = first; sample < std::min(first + mostReadings, ones.size()); ++sample) {
        const auto match =
            size_t(std::ranges::lower_bound(other.times, one.times[sample] + offset) - other.times.begin());
        if (match < others.size() && !std::isnan(ones[sample] + others[match])) {
            readings.first.push_back(ones[sample]);
            readings.second.push_back(others[match]);
        }
    }
    return readings;
}

bool shareNoise(const std::pair<Values, Values>& readings)
{
    constexpr size_t fewestReadings = 16;
    constexpr size_t longestPeriod = 24;
    const Values& ones = readings.first;
    const Values& others = readings.second;
    const size_t count = ones.size();
    if (count < fewestReadings)
        return false;
    Values bends;
    for (size_t index = 2; index < count; ++index)
        bends.push_back(std::abs(ones[index] - 2 * ones[index - 1] + ones[index - 2]));
    const double tolerance = median(std::move(bends)) / 10;
    const auto matchingShare = [&](size_t shift) {
        size_t matches = 0;
        for (size_t index = 0; index < count; ++index) {
            const auto matchesAt = [&](size_t lag) {
                return std::abs(ones[index] - others[(index + shift + count + lag - 1) % count]) <= tolerance;
            };
            matches += matchesAt(0) || matchesAt(1) || matchesAt(2) ? 1 : 0;
        }
        return double(matches) / double(count);
    };
    const double share = matchingShare(0);
    if (share < 0.7)
        return false;
    // A flat or periodic curve also matches when it is shifted in time, and is then no evidence of a shared device.
    for (size_t shift = count / 4; shift <= std::min(count / 4 + longestPeriod, count * 3 / 4); ++shift) {
        if (matchingShare(shift) > 0.7 * share)
            return false;
    }
    return true;
}

bool areOneDevice(const Sampler& one, const Sampler& other)
{
    const double offset = one.originNs && other.originNs ? double(*one.originNs - *other.originNs) / 1e9 : 0;
    return shareNoise(readingsSideBySide(one, other, offset)) ||
           (offset != 0 && shareNoise(readingsSideBySide(one, other, 0)));
}

} // namespace

SharedNoise findSharedNoise(const Run& run)
{
    const std::vector<Sampler>& samplers = run.samplers;
    std::map<std::pair<QString, int>, size_t> lastOfName;
    // Each sampler that follows one of its name, and that one.
    std::vector<std::pair<size_t, size_t>> neighbours;
    for (size_t index = 0; index < samplers.size(); ++index) {
        const Sampler& sampler = samplers[index];
        if (!sampler.device.rank || sampler.isDuplicate || !sampler.findSeries(SeriesRole::Power))
            continue;
        if (const auto [last, isNew] = lastOfName.try_emplace({sampler.device.name, sampler.device.occurrence}, index);
            !isNew)
            neighbours.emplace_back(index, std::exchange(last->second, index));
    }
    std::vector<char> areCopies(neighbours.size());
    parallelFor(neighbours.size(), [&](size_t pair) {
        areCopies[pair] = char(areOneDevice(samplers[neighbours[pair].second], samplers[neighbours[pair].first]));
    });
    SharedNoise shared;
    std::map<size_t, size_t> originals;
    for (size_t pair = 0; pair < neighbours.size(); ++pair) {
        if (!areCopies[pair])
            continue;
        const auto [copy, earlier] = neighbours[pair];
        const size_t original = originals[copy] = originals.contains(earlier) ? originals[earlier] : earlier;
        shared.copies.push_back(copy);
        shared.ranksPerNode =
            std::max(shared.ranksPerNode, std::abs(*samplers[copy].device.rank - *samplers[original].device.rank) + 1);
    }
    return shared;
}

} // namespace hws
