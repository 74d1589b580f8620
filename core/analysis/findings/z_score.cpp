#include "core/analysis/findings/z_score.h"

#include "core/analysis/statistics/median.h"

#include "core/analysis/statistics/welch.h"
#include <cmath>
#include <numeric>

namespace hws {
namespace {

/// Among few peers the median deviation is often tiny by chance. Student's t, against the rest, allows for that.
void dropWhatChanceExplains(FarPeers& far, const PeerMeasure& measure, const PeerSet& peers)
{
    constexpr double chanceOfFalseAlarm = 0.01;
    Values rest;
    for (const size_t peer : peers) {
        if (!std::isnan(measure.values[peer]) && std::ranges::find(far.peers, peer) == far.peers.end())
            rest.push_back(measure.values[peer]);
    }
    const std::optional<MeanError> error = errorOfMean(rest);
    if (!error)
        return;
    const auto count = double(rest.size());
    const double mean = std::accumulate(rest.begin(), rest.end(), 0.0) / count;
    const double reach = std::sqrt(error->variance * (count + 1)) *
                         studentQuantile(count - 1, chanceOfFalseAlarm / 2 / (count + double(far.peers.size())));
    std::erase_if(far.peers, [&](size_t peer) { return std::abs(measure.values[peer] - mean) <= reach; });
}

} // namespace

PeerSet allPeers(size_t count)
{
    PeerSet peers(count);
    std::iota(peers.begin(), peers.end(), size_t(0));
    return peers;
}

Values valuesOf(const PeerMeasure& measure, const PeerSet& peers)
{
    Values values;
    values.reserve(peers.size());
    for (const size_t peer : peers)
        values.push_back(measure.values[peer]);
    return values;
}

bool differsEnough(const PeerMeasure& measure, const PeerRule& rule, double value, double usual)
{
    // Without the allowance, rounding would decide whether 1.05 lies 5% from 1.
    constexpr double allowance = 1 - 1e-12;
    const double difference = std::abs(value - usual);
    return difference > measure.leastDifference && 100 * difference >= rule.percent * std::abs(usual) * allowance;
}

FarPeers farPeers(const PeerMeasure& measure, const PeerSet& peers, const PeerRule& rule)
{
    Values values = valuesOf(measure, peers);
    std::erase_if(values, [](double value) { return std::isnan(value); });
    if (values.size() < rule.minimumPeers)
        return {};
    FarPeers far{.median = median(values)};
    for (double& value : values)
        value = std::abs(value - far.median);
    const double medianDeviation = median(std::move(values));

    // The upper quartile of the normal distribution, which puts the score on the scale of standard deviations.
    constexpr double scale = 0.6745;
    for (const size_t peer : peers) {
        const double value = measure.values[peer];
        if (scale * std::abs(value - far.median) > rule.zScore * medianDeviation &&
            differsEnough(measure, rule, value, far.median))
            far.peers.push_back(peer);
    }
    constexpr size_t manyPeers = 32;
    // A user who lowers the threshold wants more findings, so the test against chance must not hold them back.
    if (!far.peers.empty() && peers.size() < manyPeers && rule.zScore >= PeerRule().zScore &&
        rule.minimumPeers >= PeerRule().minimumPeers)
        dropWhatChanceExplains(far, measure, peers);
    return far;
}

} // namespace hws
