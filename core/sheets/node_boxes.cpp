#include "core/sheets/node_boxes.h"

#include "core/analysis/node_energies.h"
#include "core/workspace/tracks/total_power.h"

#include <cmath>

namespace hws {
namespace {

QString nodeName(const NodeEnergy& node)
{
    return node.host.isEmpty() ? u"(no name)"_s : node.host;
}

} // namespace

Box nodesBox(const OpenRun& run, const TimeAxis& axis, const Factors& factors)
{
    const std::vector<NodeEnergy> nodes = nodeEnergies(*run.run, *run.summary);
    if (nodes.size() < 2)
        return {};
    const std::optional<OddNode> odd = oddNodeOf(nodes);
    const double highest = std::ranges::max_element(nodes, {}, &NodeEnergy::joules)->joules;
    const std::vector<Quantity> further = quantitiesBesideEnergy(factors);
    Table table{{u"Node"_s, u"Devices"_s, u"Energy"_s}};
    for (const Quantity quantity : further)
        table.columns << rowOf(quantity).title;
    for (const NodeEnergy& node : nodes) {
        const Phase asPhase{.energy = node.joules, .completeness = Completeness{.energyDoubt = node.doubt}};
        Table::Cell energy = figureCell(figureOf(Quantity::Energy, asPhase, factors));
        if (highest > 0)
            energy.bar = node.joules / highest;
        if (odd && &node == &nodes[odd->node])
            energy.mark = Table::Mark::Outlier;
        std::vector cells{Table::Cell{nodeName(node)}, quantityCell(double(node.samplers.size()), {}), energy};
        for (const Quantity quantity : further)
            cells.push_back(figureCell(figureOf(quantity, asPhase, factors)));
        table.rows.push_back(
            {std::move(cells),
             Link{.run = run.id, .device = run.run->samplers[node.samplers.front()].device, .isCulprit = true}});
    }
    QStringList sentences;
    if (odd)
        sentences << u"%1 took %2 %3 energy than the median of the other nodes."_s.arg(
            nodeName(nodes[odd->node]), quantityText(std::abs(odd->percent), u"%"_s),
            odd->percent > 0 ? u"more"_s : u"less"_s);
    if (const std::optional<double> peak = peakTotalPower(run, axis))
        sentences << u"Together, the %1 drew %2 at their peak."_s.arg(countText(std::ssize(nodes), u"node"_s),
                                                                      quantityText(peak, u"W"_s));
    return {.title = u"Nodes"_s, .content = std::move(table), .lead = sentences.join(u' ')};
}

bool foldsIntoNodes(const OpenRun& run)
{
    constexpr qint64 mostDevices = 12;
    return run.summary->devicesInEnergy() > mostDevices && nodeEnergies(*run.run, *run.summary).size() > 1;
}

} // namespace hws
