#include "core/analysis/matrix/peer_runs.h"

#include "core/analysis/findings/z_score.h"

namespace hws {
namespace {

/// "those with llvm4, llvm5", where one category names the cluster.
QString otherRunsText(const Campaign& campaign, const Oddity& cluster)
{
    if (cluster.names.size() != 1)
        return u"their peers"_s;
    const auto& [category, own] = cluster.names.front();
    QStringList others = campaign.categories[category].values;
    for (const QString& value : own)
        others.removeOne(value);
    return u"those with "_s + listText(others, 3);
}

} // namespace

PeerRule peerRuleOf(const PassScope& scope)
{
    return {scope.parameters.at(u"z"_s), scope.parameters.at(u"percent"_s), size_t(scope.parameters.at(u"peers"_s))};
}

PeerGroup peerGroupOf(const Campaign& campaign, const PeerSet& entries)
{
    PeerGroup group{.size = entries.size()};
    for (const PeerMeasure& measure : campaign.measures)
        group.measures.push_back(
            {measure.name, measure.unit, valuesOf(measure, entries), measure.higherIsBetter, measure.leastDifference});
    for (size_t category = 0; category < campaign.categories.size(); ++category) {
        Trait& trait = group.traits.emplace_back(Trait{campaign.categories[category].name});
        for (const size_t entry : entries)
            trait.values << campaign.value(entry, category);
    }
    return group;
}

Oddity overEntries(Oddity oddity, const PeerSet& entries)
{
    for (size_t& peer : oddity.peers)
        peer = entries[peer];
    return oddity;
}

Oddity mergedOddity(const Campaign& campaign, const std::vector<OddityInGroup>& parts)
{
    Oddity merged{.names = parts.front().oddity.names};
    for (const OddityInGroup& part : parts)
        absorb(merged, part.oddity);
    Oddity unremarkable;
    for (const Departure& departure : merged.departures) {
        for (const auto& [oddity, group] : parts) {
            if (std::ranges::count(oddity.departures, departure.measure, &Departure::measure) > 0)
                continue;
            if (std::optional<Departure> own = departureOf(campaign.measures, departure.measure, oddity.peers, *group))
                unremarkable.departures.push_back(std::move(*own));
        }
    }
    absorb(merged, unremarkable);
    return merged;
}

Finding describeRuns(const Campaign& campaign, const Oddity& oddity)
{
    std::vector<RunId> runs;
    QStringList labels;
    for (const size_t entry : oddity.peers) {
        runs.push_back(campaign.entries[entry].run->id);
        labels << campaign.entries[entry].run->label;
    }
    CategoryValues where;
    for (const auto& [category, values] : oddity.names)
        where.emplace_back(campaign.categories[category].name, values.join(u" or "));

    QString subject = u"%1 stands out from its peers"_s.arg(labels.first());
    if (labels.size() > 1)
        subject = u"%1%2 (%4) differ from %3"_s.arg(countText(labels.size(), u"run"_s),
                                                    where.empty() ? QString() : u" with "_s + placeText(where),
                                                    otherRunsText(campaign, oddity), listText(labels, 2));
    Finding finding = describeOddity(oddity, campaign.measures, subject);
    finding.runs = std::move(runs);
    finding.where = labels.size() > 1 ? where : campaign.valuesApartFrom(oddity.peers.front(), {});
    return finding;
}

} // namespace hws
