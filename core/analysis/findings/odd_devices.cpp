#include "core/analysis/findings/peers.h"
#include "core/analysis/findings/run_findings.h"
#include "core/model/device_name.h"
#include "core/model/parallel.h"

#include <array>
#include <limits>
#include <map>

namespace hws {
namespace {

/// Places in PeerGroup::traits.
constexpr size_t hostTrait = 0;
constexpr size_t rankTrait = 1;
constexpr size_t deviceTrait = 2;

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
        group.traits[hostTrait].values << sampler.host;
        group.traits[rankTrait].values << (sampler.device.rank ? sampler.device.rankText() : QString());
        group.traits[deviceTrait].values << sampler.device.name;
    }
    return group;
}

/// " on node n3, rank 7", for what the odd devices share; or nothing.
QString placeOfDevices(const Run& run, const std::vector<size_t>& odd, const PeerGroup& group, const Oddity& oddity)
{
    QStringList places;
    for (const auto& [trait, values] : oddity.names) {
        if (trait == deviceTrait) {
            QStringList names;
            for (const size_t index : odd)
                names << bareDeviceName(run.samplers[index]);
            names.removeDuplicates();
            places << listText(names);
        } else {
            places << (trait == hostTrait ? QString() : group.traits[trait].name + u' ') + listText(values);
        }
    }
    return places.isEmpty() ? QString() : u" on "_s + places.join(u", ");
}

Finding describeDevices(const OpenRun& run, const PeerSet& samplers, const PeerGroup& group, const Oddity& oddity)
{
    std::vector<size_t> odd;
    for (const size_t peer : oddity.peers)
        odd.push_back(samplers[peer]);
    const Sampler& first = run.run->samplers[odd.front()];
    const QString names = deviceListText(run.run->samplers, odd);
    const QString all = countText(qint64(group.size), deviceNoun(first.hardware.kind));
    const QString subject =
        odd.size() == 1 ? u"%1 stands out among %2"_s.arg(names, all)
                        : u"%1 of %2 differ from the rest%3, namely %4"_s.arg(
                              QString::number(odd.size()), all, placeOfDevices(*run.run, odd, group, oddity), names);

    Finding finding = describeOddity(oddity, group.measures, subject);
    finding.runs = {run.id};
    for (const size_t index : odd)
        finding.devices.push_back(run.run->samplers[index].device);
    for (const auto& [trait, values] : oddity.names)
        finding.where.emplace_back(group.traits[trait].name, values.join(u", "));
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
