#include "core/analysis/node_energies.h"

#include "core/analysis/statistics/median.h"

#include <QHash>

#include <cmath>

namespace hws {

std::vector<NodeEnergy> nodeEnergies(const Run& run, const RunSummary& summary)
{
    std::vector<NodeEnergy> nodes;
    QHash<QString, size_t> places;
    for (size_t index = 0; index < run.samplers.size(); ++index) {
        const SamplerSummary& figures = summary.samplers[index];
        const QString& host = run.samplers[index].host;
        if (!figures.isCounted || !figures.energy)
            continue;
        if (!places.contains(host)) {
            places.insert(host, nodes.size());
            nodes.push_back({host});
        }
        NodeEnergy& node = nodes[places[host]];
        node.joules += *figures.energy;
        node.samplers.push_back(index);
        if (node.doubt.isEmpty())
            node.doubt = figures.completeness.energyDoubt;
    }
    if (nodes.size() == 1 && nodes.front().host.isEmpty())
        nodes.clear();
    return nodes;
}

std::optional<OddNode> oddNodeOf(const std::vector<NodeEnergy>& nodes)
{
    constexpr size_t fewestNodes = 3;
    // Two healthy cards may read 5% high and 5% low.
    constexpr double leastShare = 0.1;
    constexpr double timesTheirSpread = 5;
    Values deviceCounts;
    for (const NodeEnergy& node : nodes)
        deviceCounts.push_back(double(node.samplers.size()));
    const double usualCount = median(deviceCounts);
    std::vector<size_t> like;
    Values joules;
    for (size_t index = 0; index < nodes.size(); ++index) {
        if (deviceCounts[index] == usualCount && nodes[index].doubt.isEmpty()) {
            like.push_back(index);
            joules.push_back(nodes[index].joules);
        }
    }
    if (like.size() < fewestNodes)
        return std::nullopt;
    const auto farthest = std::ranges::max_element(
        joules, {}, [middle = median(joules)](double each) { return std::abs(each - middle); });
    const size_t odd = like[size_t(farthest - joules.begin())];
    joules.erase(farthest);
    const double usual = median(joules);
    double spread = 0;
    for (const double each : joules)
        spread += std::abs(each - usual) / double(joules.size());
    const double difference = nodes[odd].joules - usual;
    if (usual <= 0 || std::abs(difference) < std::max(leastShare * usual, timesTheirSpread * spread))
        return std::nullopt;
    return OddNode{odd, 100 * difference / usual};
}

} // namespace hws
