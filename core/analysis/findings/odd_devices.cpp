#include "core/analysis/findings/peers.h"
#include "core/analysis/findings/run_findings.h"
#include "core/model/parallel.h"

#include <array>
#include <limits>
#include <map>

namespace hws {
namespace {

/// The series that shows each measure of commonMeasures().
constexpr std::array shownBy{SeriesRole::Power, SeriesRole::Power, SeriesRole::Power, SeriesRole::Clock,
                             SeriesRole::Utilisation};

/// Indices of samplers, by kind and model of device. The ledger names those that were unused, so they are left out.
std::vector<PeerSet> devicesOfOneKind(const Run& run, const Ledger& ledger)
{
    const std::vector<size_t> unused = ledger.unusedSamplers();
    std::map<std::tuple<DeviceKind, QString, QString>, PeerSet> byKind;
    const bool copiesMayBeDevices = std::ranges::any_of(run.samplers, &Sampler::differsFromItsCopy);
    for (size_t index = 0; index < run.samplers.size(); ++index) {
        const Sampler& sampler = run.samplers[index];
        const Fact* model = findFact(sampler.facts, FactRole::Model);
        if ((copiesMayBeDevices || !sampler.isDuplicate) && !sampler.isDerived && !sampler.hardware.isDetail() &&
            !sampler.times.empty() && !std::ranges::binary_search(unused, index))
            byKind[{sampler.hardware.kind, sampler.hardware.vendor, model ? model->value : QString()}].push_back(index);
    }
    std::vector<PeerSet> kinds;
    for (auto& [kind, samplers] : byKind) {
        if (samplers.size() >= PeerRule().minimumPeers)
            kinds.push_back(std::move(samplers));
    }
    return kinds;
}

bool isWaitedFor(const Ledger& ledger, size_t sampler)
{
    return std::ranges::any_of(ledger.entries, [&](const Ledger::Entry& entry) {
        return std::ranges::binary_search(entry.waitsFor, sampler);
    });
}

PeerGroup measureDevices(const OpenRun& run, const PeerSet& samplers)
{
    constexpr double missing = std::numeric_limits<double>::quiet_NaN();
    PeerGroup group{.size = samplers.size(),
                    .measures = commonMeasures(Values(samplers.size(), missing)),
                    .traits = {{u"host"_s}, {u"rank"_s}, {.name = u"device"_s, .isCommon = true}}};
    parallelFor(samplers.size(), [&](size_t peer) {
        const Sampler& sampler = run.run->samplers[samplers[peer]];
        const SamplerSummary& summary = run.summary->samplers[samplers[peer]];
        // That the others wait for it explains why its load differs from theirs.
        const bool isExplained = isWaitedFor(run.summary->ledger, samplers[peer]);
        const bool hasEnergy = !isExplained && !summary.readsZero && summary.completeness.energyDoubt.isEmpty();
        const std::array values{summary.completeness.timeDoubt.isEmpty() ? summary.duration.value_or(missing) : missing,
                                hasEnergy ? summary.energy.value_or(missing) : missing,
                                hasEnergy ? summary.meanPower.value_or(missing) : missing,
                                meanInRole(sampler, SeriesRole::Clock),
                                isExplained ? missing : meanInRole(sampler, SeriesRole::Utilisation)};
        for (size_t measure = 0; measure < values.size(); ++measure)
            group.measures[measure].values[peer] = values[measure];
    });
    for (const size_t index : samplers) {
        const Sampler& sampler = run.run->samplers[index];
        group.traits[0].values << sampler.host;
        group.traits[1].values << (sampler.device.rank ? sampler.device.rankText() : QString());
        group.traits[2].values << sampler.device.name;
    }
    return group;
}

Finding describeDevices(const OpenRun& run, const PeerSet& samplers, const PeerGroup& group, const Oddity& oddity)
{
    std::vector<DeviceKey> devices;
    for (const size_t peer : oddity.peers)
        devices.push_back(run.run->samplers[samplers[peer]].device);
    CategoryValues where;
    QStringList names;
    for (const auto& [trait, values] : oddity.names) {
        where.emplace_back(group.traits[trait].name, values.join(u", "));
        names << group.traits[trait].name + u' ' + listText(values);
    }

    const Sampler& first = run.run->samplers[samplers[oddity.peers.front()]];
    const QString when =
        u"from %1 to %2 s"_s.arg(fixedNumber(first.times.front(), 1), fixedNumber(first.times.back(), 1));
    const QString place = names.isEmpty() ? QString() : u" on "_s + names.join(u", ");
    const QString groupSize = QString::number(group.size);
    QString subject;
    if (devices.size() == 1)
        subject = u"%1 stands out among %2 like devices %3"_s.arg(deviceListText(devices), groupSize, when);
    else
        subject = u"%1 of %2 like devices form a cluster%3 %4, namely %5"_s.arg(
            QString::number(devices.size()), groupSize, place, when, deviceListText(devices));

    Finding finding = describeOddity(oddity, group.measures, subject);
    finding.runs = {run.id};
    finding.devices = std::move(devices);
    finding.where = std::move(where);
    if (const Series* series = first.findSeries(shownBy[oddity.departures.front().measure]))
        finding.metric = series->name();
    return finding;
}

} // namespace

std::vector<Finding> findOddDevices(const OpenRun& run)
{
    std::vector<Finding> findings;
    if (run.run->samplers.size() < PeerRule().minimumPeers)
        return findings;
    for (const PeerSet& samplers : devicesOfOneKind(*run.run, run.summary->ledger)) {
        const PeerGroup group = measureDevices(run, samplers);
        std::vector<PeerSet> clusters;
        for (const Oddity& cluster : findClusters(group, {})) {
            findings.push_back(describeDevices(run, samplers, group, cluster));
            clusters.push_back(cluster.peers);
        }
        for (const Oddity& outlier : findOutliers(group, {}, clusters))
            findings.push_back(describeDevices(run, samplers, group, outlier));
    }
    return findings;
}

} // namespace hws
