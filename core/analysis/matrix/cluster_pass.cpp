#include "core/analysis/matrix/peer_runs.h"

namespace hws {
namespace {

/// The same for the cluster that the same settings form in another group of peers.
QStringList clusterKey(const Campaign& campaign, const PassScope& scope, const Oddity& cluster)
{
    QStringList key;
    for (const auto& [category, values] : cluster.names)
        key << QString::number(category) << values;
    if (!key.isEmpty())
        return key;
    key << QString();
    for (const size_t entry : cluster.peers) {
        for (const size_t category : scope.varied)
            key << campaign.value(entry, category);
    }
    return key;
}

PeerSet entriesNamedBy(const Campaign& campaign, const Oddity& cluster)
{
    PeerSet entries;
    for (size_t entry = 0; entry < campaign.entries.size(); ++entry) {
        const auto fits = [&](const auto& name) { return name.second.contains(campaign.value(entry, name.first)); };
        if (std::ranges::all_of(cluster.names, fits))
            entries.push_back(entry);
    }
    return entries;
}

} // namespace

void runClusterPass(const PassScope& scope, Matrix& matrix)
{
    const Campaign& campaign = matrix.campaign;
    const PeerRule rule = peerRuleOf(scope);
    const std::vector<PeerSet> groups = campaign.groupsVarying(scope.varied);
    std::map<QStringList, std::vector<OddityInGroup>> byKey;
    for (const PeerSet& entries : groups) {
        if (entries.size() < rule.minimumPeers)
            continue;
        for (const Oddity& found : findClusters(peerGroupOf(campaign, entries), rule)) {
            const Oddity cluster = overEntries(found, entries);
            matrix.clusters.push_back(cluster.peers);
            byKey[clusterKey(campaign, scope, cluster)].push_back(OddityInGroup{cluster, &entries});
        }
    }
    for (const auto& [key, parts] : byKey) {
        const Oddity cluster = mergedOddity(campaign, parts);
        matrix.findings.push_back(describeRuns(campaign, cluster));
        // In another group, the cluster may only just reach the threshold, with one of its runs.
        if (!cluster.names.empty())
            matrix.clusters.push_back(entriesNamedBy(campaign, cluster));
    }
}

} // namespace hws
