#include "core/analysis/findings/z_score.h"

#include "core/analysis/median.h"

#include <cmath>
#include <numeric>

namespace hws {

PeerSet allPeers(size_t count)
{
    PeerSet peers(count);
    std::iota(peers.begin(), peers.end(), size_t(0));
    return peers;
}

Values valuesOf(const Measure& measure, const PeerSet& peers)
{
    Values values;
    values.reserve(peers.size());
    for (const size_t peer : peers)
        values.push_back(measure.values[peer]);
    return values;
}

bool differsEnough(const Measure& measure, const PeerRule& rule, double value, double usual)
{
    // Without the allowance, rounding would decide whether 1.05 lies 5% from 1.
    constexpr double allowance = 1 - 1e-12;
    const double difference = std::abs(value - usual);
    return difference > measure.leastDifference && 100 * difference >= rule.percent * std::abs(usual) * allowance;
}

FarPeers farPeers(const Measure& measure, const PeerSet& peers, const PeerRule& rule)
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
    return far;
}

} // namespace hws
