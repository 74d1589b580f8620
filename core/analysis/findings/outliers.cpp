#include "core/analysis/findings/z_score.h"
#include "core/analysis/statistics/median.h"

#include <cmath>
#include <map>

namespace hws {
namespace {

/// Whether the rest of the cluster deviates in the same direction, and nearly as far.
bool followsCluster(const PeerMeasure& measure, size_t peer, double usual, PeerSet cluster)
{
    constexpr double mostTimesFarther = 4;
    if (std::erase(cluster, peer) == 0)
        return false;
    const double own = measure.values[peer] - usual;
    const double others = median(valuesOf(measure, cluster)) - usual;
    return own * others > 0 && std::abs(own) <= mostTimesFarther * std::abs(others);
}

/// The clusters, and the peers in none of them.
std::vector<PeerSet> clustersAndRest(size_t size, std::vector<PeerSet> clusters)
{
    if (clusters.empty())
        return clusters;
    std::vector<bool> isClustered(size);
    for (const PeerSet& cluster : clusters) {
        for (const size_t peer : cluster)
            isClustered[peer] = true;
    }
    std::erase_if(clusters.emplace_back(allPeers(size)), [&](size_t peer) { return isClustered[peer]; });
    return clusters;
}

} // namespace

std::vector<Oddity> findOutliers(const PeerGroup& group, const PeerRule& rule, const std::vector<PeerSet>& clusters)
{
    const PeerSet everyone = allPeers(group.size);
    const std::vector<PeerSet> parts = clustersAndRest(group.size, clusters);
    std::map<size_t, Oddity> byPeer;
    for (size_t index = 0; index < group.measures.size(); ++index) {
        const PeerMeasure& measure = group.measures[index];
        std::map<size_t, double> usualOfPeer;
        // A second population widens the spread of all so much that it would hide an outlier within either.
        for (const PeerSet& part : parts) {
            const FarPeers far = farPeers(measure, part, rule);
            for (const size_t peer : far.peers)
                usualOfPeer.try_emplace(peer, far.median);
        }
        const FarPeers far = farPeers(measure, everyone, rule);
        for (const size_t peer : far.peers)
            usualOfPeer.try_emplace(peer, far.median);

        for (const auto& [peer, usual] : usualOfPeer) {
            bool isExplained = false;
            for (const PeerSet& cluster : clusters)
                isExplained = isExplained || followsCluster(measure, peer, usual, cluster);
            if (isExplained)
                continue;
            byPeer[peer].peers = {peer};
            byPeer[peer].departures.push_back({index, {measure.values[peer]}, {usual}});
        }
    }
    std::vector<Oddity> outliers;
    outliers.reserve(byPeer.size());
    for (auto& [peer, oddity] : byPeer)
        outliers.push_back(std::move(oddity));
    return outliers;
}

} // namespace hws
