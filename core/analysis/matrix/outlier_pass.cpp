#include "core/analysis/matrix/peer_runs.h"

namespace hws {
namespace {

using OutliersByKey = std::map<std::vector<qsizetype>, std::vector<OddityInGroup>>;

/// The known clusters, as positions in each group.
std::vector<std::vector<PeerSet>> clustersByGroup(const Matrix& matrix, const std::vector<PeerSet>& groups)
{
    std::vector<std::pair<size_t, size_t>> placeOfEntry(matrix.campaign.entries.size());
    for (size_t group = 0; group < groups.size(); ++group) {
        for (size_t position = 0; position < groups[group].size(); ++position)
            placeOfEntry[groups[group][position]] = {group, position};
    }
    std::vector<std::vector<PeerSet>> byGroup(groups.size());
    for (const PeerSet& cluster : matrix.clusters) {
        std::map<size_t, PeerSet> parts;
        for (const size_t entry : cluster)
            parts[placeOfEntry[entry].first].push_back(placeOfEntry[entry].second);
        for (auto& [group, part] : parts)
            byGroup[group].push_back(std::move(part));
    }
    return byGroup;
}

/// One configuration that stands out in the same way at several thread counts is one finding.
void addOutlier(OutliersByKey& outliers, const Campaign& campaign, const PassScope& scope, Oddity outlier,
                const PeerSet& group)
{
    std::vector<qsizetype> key;
    for (const size_t category : scope.varied) {
        key.push_back(campaign.entries[outlier.peers.front()].place[category]);
        if (campaign.categories[category].values.size() > 1)
            outlier.names.emplace_back(category, QStringList{campaign.value(outlier.peers.front(), category)});
    }
    key.push_back(qsizetype(outlier.departures.front().measure));
    key.push_back(outlier.departures.front().isAbove() ? 1 : 0);
    if (outlier.names.empty())
        key.push_back(qsizetype(outlier.peers.front()));
    outliers[key].push_back(OddityInGroup{std::move(outlier), &group});
}

} // namespace

void runOutlierPass(const PassScope& scope, Matrix& matrix)
{
    const Campaign& campaign = matrix.campaign;
    const PeerRule rule = peerRuleOf(scope);
    const std::vector<PeerSet> groups = campaign.groupsVarying(scope.varied);
    const std::vector<std::vector<PeerSet>> clusters = clustersByGroup(matrix, groups);
    std::set<RunId> reported;
    for (const Finding& finding : matrix.findings) {
        if (finding.kind == Finding::Kind::Outlier)
            reported.insert(finding.runs.front());
    }

    OutliersByKey outliers;
    size_t unchecked = 0;
    for (size_t group = 0; group < groups.size(); ++group) {
        const PeerSet& entries = groups[group];
        if (entries.size() < rule.minimumPeers) {
            unchecked += entries.size();
            continue;
        }
        for (const Oddity& found : findOutliers(peerGroupOf(campaign, entries), rule, clusters[group])) {
            if (!reported.contains(campaign.entries[entries[found.peers.front()]].run->id))
                addOutlier(outliers, campaign, scope, overEntries(found, entries), entries);
        }
    }
    for (const auto& [key, parts] : outliers)
        matrix.findings.push_back(describeRuns(campaign, mergedOddity(campaign, parts)));
    if (unchecked > 0)
        matrix.notes << u"Not checked for outliers, for lack of %1 like runs: %2."_s.arg(
            QString::number(rule.minimumPeers), countText(qint64(unchecked), u"run"_s));
}

} // namespace hws
