#include "core/opening/nodes.h"

#include "core/model/device_name.h"

#include <cmath>
#include <map>

namespace hws {
namespace {

/// Copies of one device differ a little by chance, so the first counts unless it is clearly poorer.
bool isBetterCopy(const Sampler& copy, const Sampler& first)
{
    const auto measuredSeconds = [](const Sampler& sampler) {
        const auto hasReading = [&](SeriesRole role) {
            const Series* series = sampler.findSeries(role);
            return series && series->isEverPositive();
        };
        return hasReading(SeriesRole::Energy) || hasReading(SeriesRole::Power)
                   ? sampler.times.back() - sampler.times.front()
                   : 0;
    };
    return measuredSeconds(copy) > 1.05 * measuredSeconds(first);
}

void doubtCopy(Run& run, Sampler& copy, const Sampler& counted, qint64& doubted)
{
    constexpr double mostDifference = 0.1;
    if (copy.times.empty() || counted.times.empty())
        return;
    const std::optional<double> watts = usualWatts(copy, sharedTime(copy, counted));
    const std::optional<double> usual = usualWatts(counted, sharedTime(copy, counted));
    copy.differsFromItsCopy = watts && usual && std::abs(*watts - *usual) > mostDifference * std::min(*watts, *usual);
    if (copy.differsFromItsCopy && doubted++ < 3)
        run.warnings.push_back(
            {WarningKind::RepeatedDevice, 0,
             u"%1 is left out of the energy as a copy of rank %2's, but draws %3 against %4; check --ranks-per-node, since they look like two devices"_s
                 .arg(deviceName(copy), counted.device.rankText(), quantityText(watts, u"W"_s),
                      quantityText(usual, u"W"_s)),
             run.sources.size() == 1 ? run.sources.front().path : run.label});
}

} // namespace

void assignNodes(Run& run, int ranksPerNode)
{
    if (ranksPerNode <= 0)
        return;
    std::map<std::tuple<QString, QString, int>, Sampler*> counted;
    for (Sampler& sampler : run.samplers) {
        if (!sampler.device.rank)
            continue;
        if (sampler.host.isEmpty())
            sampler.host = u"node %1"_s.arg(*sampler.device.rank / ranksPerNode);
        Sampler*& first = counted[{sampler.host, sampler.device.name, sampler.device.occurrence}];
        if (!first)
            first = &sampler;
        else if (isBetterCopy(sampler, *first))
            std::exchange(first, &sampler)->isDuplicate = true;
        else
            sampler.isDuplicate = true;
    }
    qint64 doubted = 0;
    for (Sampler& sampler : run.samplers) {
        if (sampler.device.rank && sampler.isDuplicate)
            doubtCopy(run, sampler, *counted[{sampler.host, sampler.device.name, sampler.device.occurrence}], doubted);
    }
}

} // namespace hws
