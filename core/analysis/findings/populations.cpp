#include "core/analysis/findings/populations.h"

#include "core/analysis/findings/z_score.h"
#include "core/analysis/statistics/median.h"

#include <cmath>
#include <map>
#include <numeric>

namespace hws {
namespace {

constexpr size_t mostParts = 8;

double standardDeviation(const Values& values)
{
    const double mean = std::accumulate(values.begin(), values.end(), 0.0) / double(values.size());
    double squares = 0;
    for (const double value : values)
        squares += (value - mean) * (value - mean);
    return std::sqrt(squares / double(values.size() - 1));
}

/// Both are in order of value.
bool standApart(const PeerMeasure& measure, const PeerRule& rule, const PeerSet& lowerPeers, const PeerSet& upperPeers)
{
    const Values lower = valuesOf(measure, lowerPeers);
    const Values upper = valuesOf(measure, upperPeers);
    // Gaps that arise by chance are wide among few values and narrow among many, so the threshold depends on the count.
    const size_t count = lower.size() + upper.size();
    const double leastDeviations = 1.5 + (count <= 8 ? 60 : 20) / double(count);
    const double gap = upper.front() - lower.back();
    const bool lowerIsUsual = lower.size() >= upper.size();
    return gap > leastDeviations * std::max(standardDeviation(lower), standardDeviation(upper)) &&
           differsEnough(measure, rule, median(lowerIsUsual ? upper : lower), median(lowerIsUsual ? lower : upper));
}

bool isPopulation(const PeerGroup& group, const PeerSet& part, size_t total)
{
    if (part.size() >= crowdSize || (part.size() >= 3 && part.size() * 4 >= total))
        return true;
    return part.size() >= 2 && std::ranges::any_of(group.traits, [&](const Trait& trait) {
               return !distinctiveValues(trait, part).isEmpty();
           });
}

/// `cuts` are positions in `sorted`. Empty unless the parts between them are populations.
std::vector<PeerSet> populationsBetween(const PeerGroup& group, const PeerMeasure& measure, const PeerRule& rule,
                                        const PeerSet& sorted, std::vector<size_t> cuts)
{
    cuts.push_back(sorted.size());
    std::ranges::sort(cuts);
    std::vector<PeerSet> populations;
    size_t strays = 0;
    size_t first = 0;
    for (const size_t cut : cuts) {
        PeerSet part(sorted.begin() + std::ptrdiff_t(first), sorted.begin() + std::ptrdiff_t(cut));
        first = cut;
        if (!isPopulation(group, part, sorted.size()))
            strays += part.size();
        else if (populations.empty() || standApart(measure, rule, populations.back(), part))
            populations.push_back(std::move(part));
        else
            return {};
    }
    if (populations.size() < 2 || strays * 5 > sorted.size())
        return {};
    return populations;
}

} // namespace

QStringList distinctiveValues(const Trait& trait, const PeerSet& peers)
{
    std::map<QString, qsizetype> counts;
    for (const size_t peer : peers)
        ++counts[trait.values[qsizetype(peer)]];
    QStringList values;
    for (const auto& [value, count] : counts) {
        if (value.isEmpty() || count < 2)
            return {};
        values << value;
    }
    // One stray with the same value does not spoil the name of a population of some size.
    const auto holders =
        size_t(std::ranges::count_if(trait.values, [&](const QString& value) { return counts.contains(value); }));
    if (holders > peers.size() + (peers.size() > 2 ? 1 : 0) || holders == size_t(trait.values.size()))
        return {};
    std::ranges::sort(values, naturalLess);
    return values;
}

std::vector<PeerSet> findPopulations(const PeerGroup& group, const PeerMeasure& measure, const PeerRule& rule)
{
    PeerSet sorted = allPeers(group.size);
    std::erase_if(sorted, [&](size_t peer) { return std::isnan(measure.values[peer]); });
    if (sorted.size() < rule.minimumPeers)
        return {};
    std::ranges::stable_sort(sorted, {}, [&](size_t peer) { return measure.values[peer]; });
    const double lowest = measure.values[sorted.front()];
    const double highest = measure.values[sorted.back()];
    if (!differsEnough(measure, rule, highest, lowest) && !differsEnough(measure, rule, lowest, highest))
        return {};

    std::vector<size_t> cuts = allPeers(sorted.size());
    cuts.erase(cuts.begin());
    std::ranges::stable_sort(cuts, std::greater(),
                             [&](size_t cut) { return measure.values[sorted[cut]] - measure.values[sorted[cut - 1]]; });
    cuts.resize(std::min(cuts.size(), mostParts - 1));

    // Of the splits into equally many populations, the one with the fewest cuts leaves the fewest strays.
    std::vector<PeerSet> best;
    for (; !cuts.empty(); cuts.pop_back()) {
        std::vector<PeerSet> populations = populationsBetween(group, measure, rule, sorted, cuts);
        if (populations.size() >= best.size())
            best = std::move(populations);
    }
    for (PeerSet& population : best)
        std::ranges::sort(population);
    std::ranges::sort(best, [](const PeerSet& left, const PeerSet& right) {
        return left.size() != right.size() ? left.size() > right.size() : left.front() < right.front();
    });
    return best;
}

} // namespace hws
