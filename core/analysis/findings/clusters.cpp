#include "core/analysis/findings/populations.h"
#include "core/analysis/findings/z_score.h"
#include "core/analysis/statistics/median.h"

#include <map>

namespace hws {
namespace {

/// A value that so many peers share can name them.
bool canName(const Trait& trait, const QString& value, size_t sharers)
{
    if (sharers < 2 || value.isEmpty())
        return false;
    const auto holders = size_t(trait.values.count(value));
    return holders < size_t(trait.values.size()) && (!trait.isCommon || sharers * 2 > holders);
}

Oddity makeCluster(const PeerGroup& group, size_t measure, const PeerSet& peers, double usual)
{
    Oddity cluster{.peers = peers};
    cluster.departures.push_back({measure, valuesOf(group.measures[measure], peers), Values(peers.size(), usual)});
    for (size_t index = 0; index < group.traits.size(); ++index) {
        const Trait& trait = group.traits[index];
        const QString& value = trait.values[qsizetype(peers.front())];
        const auto shares = [&](size_t peer) { return trait.values[qsizetype(peer)] == value; };
        if (std::ranges::all_of(peers, shares) && canName(trait, value, peers.size()))
            cluster.names.emplace_back(index, QStringList{value});
    }
    for (size_t index = 0; index < group.traits.size() && cluster.names.empty(); ++index) {
        if (const QStringList values = distinctiveValues(group.traits[index], peers); !values.isEmpty())
            cluster.names.emplace_back(index, values);
    }
    return cluster;
}

/// The largest part of `peers` that shares a value of some trait.
PeerSet largestSharing(const PeerGroup& group, const PeerSet& peers)
{
    PeerSet largest;
    for (const Trait& trait : group.traits) {
        std::map<QString, PeerSet> byValue;
        for (const size_t peer : peers)
            byValue[trait.values[qsizetype(peer)]].push_back(peer);
        for (const auto& [value, sharers] : byValue) {
            if (sharers.size() > largest.size() && canName(trait, value, sharers.size()))
                largest = sharers;
        }
    }
    return largest;
}

void addSharingOutliers(std::vector<Oddity>& clusters, const PeerGroup& group, size_t measure, PeerSet side,
                        double usual)
{
    while (side.size() >= 2) {
        PeerSet sharers = largestSharing(group, side);
        if (side.size() >= crowdSize && sharers.size() * 4 < side.size())
            sharers = side;
        if (sharers.empty())
            return;
        clusters.push_back(makeCluster(group, measure, sharers, usual));
        std::erase_if(side, [&](size_t peer) { return std::ranges::binary_search(sharers, peer); });
    }
}

std::vector<Oddity> clustersOfMeasure(const PeerGroup& group, size_t index, const PeerRule& rule)
{
    const PeerMeasure& measure = group.measures[index];
    const std::vector<PeerSet> populations = findPopulations(group, measure, rule);
    std::vector<Oddity> clusters;
    PeerSet rest = allPeers(group.size);
    for (size_t other = 1; other < populations.size(); ++other) {
        clusters.push_back(makeCluster(group, index, populations[other], median(valuesOf(measure, populations[0]))));
        std::erase_if(rest, [&](size_t peer) { return std::ranges::binary_search(populations[other], peer); });
    }

    const FarPeers far = farPeers(measure, rest, rule);
    for (const bool above : {true, false}) {
        PeerSet side = far.peers;
        std::erase_if(side, [&](size_t peer) { return (measure.values[peer] > far.median) != above; });
        addSharingOutliers(clusters, group, index, std::move(side), far.median);
    }
    return clusters;
}

/// Noise may move a few peers in or out from one measure to the next.
bool isSameCluster(const Oddity& left, const Oddity& right)
{
    const auto shared = size_t(
        std::ranges::count_if(left.peers, [&](size_t peer) { return std::ranges::binary_search(right.peers, peer); }));
    return shared * 4 >= std::max(left.peers.size(), right.peers.size()) * 3 ||
           (shared > 0 && !left.names.empty() && left.names == right.names);
}

/// A measure may have set only some of the members apart, but its figures must speak for all.
void coverAllMembers(Oddity& cluster, const PeerGroup& group)
{
    for (Departure& departure : cluster.departures) {
        if (departure.values.size() != cluster.peers.size())
            departure =
                departureOf(group.measures, departure.measure, cluster.peers, allPeers(group.size)).value_or(departure);
    }
}

} // namespace

std::vector<Oddity> findClusters(const PeerGroup& group, const PeerRule& rule)
{
    std::vector<Oddity> clusters;
    for (size_t measure = 0; measure < group.measures.size(); ++measure) {
        for (Oddity& cluster : clustersOfMeasure(group, measure, rule)) {
            const auto same =
                std::ranges::find_if(clusters, [&](const Oddity& known) { return isSameCluster(known, cluster); });
            if (same == clusters.end())
                clusters.push_back(std::move(cluster));
            else
                absorb(*same, cluster);
        }
    }
    for (Oddity& cluster : clusters)
        coverAllMembers(cluster, group);
    return clusters;
}

} // namespace hws
