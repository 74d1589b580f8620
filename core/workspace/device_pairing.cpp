#include "core/workspace/device_pairing.h"

#include <map>

namespace hws {
namespace {

/// Assigns the samplers of one run after another to the catalog's devices.
class DevicePairing
{
public:
    explicit DevicePairing(Catalog& catalog)
        : m_catalog(catalog)
    {
    }

    /// Devices whose names differ are paired in order if the vendor and their number agree. With `byKindAlone`, any two
    /// of one kind are.
    void addRun(size_t runIndex, const Run& run, bool byKindAlone)
    {
        std::vector<std::optional<size_t>> devices(run.samplers.size());
        std::map<Family, std::vector<size_t>> families;
        m_pairedByName.clear();
        for (size_t sampler = 0; sampler < run.samplers.size(); ++sampler) {
            if (const auto found = m_byKey.find(run.samplers[sampler].device); found != m_byKey.end())
                devices[sampler] = *m_pairedByName.insert(found->second).first;
            if (isPairable(run.samplers[sampler]))
                families[familyOf(run.samplers[sampler], byKindAlone)].push_back(sampler);
        }
        QStringList pairs;
        for (const auto& [family, samplers] : families) {
            if (byKindAlone || m_byFamily[family].size() == samplers.size())
                pairInOrder(run, m_byFamily[family], samplers, devices, pairs);
        }
        if (!pairs.isEmpty())
            m_catalog.warnings.push_back(
                {WarningKind::PairedInOrder, 0,
                 u"its device names differ from those of the earlier runs, so they are paired in order: "_s +
                     listText(pairs, 4),
                 run.label});
        std::map<DeviceKey, size_t>& ofRun = m_catalog.devicesOfRuns.emplace_back();
        for (size_t sampler = 0; sampler < run.samplers.size(); ++sampler) {
            const std::optional<size_t> paired = devices[sampler];
            const size_t device = paired ? *paired : addDevice(run.samplers[sampler]);
            m_catalog.devices[device].samplers.push_back({runIndex, sampler});
            ofRun.emplace(run.samplers[sampler].device, device);
        }
    }

private:
    /// Rank, kind, and a vendor or any.
    using Family = std::tuple<std::optional<int>, DeviceKind, std::optional<QString>>;

    static bool isPairable(const Sampler& sampler)
    {
        return sampler.hardware.kind != DeviceKind::Other && !sampler.hardware.isDetail();
    }

    static Family familyOf(const Sampler& sampler, bool ofAnyVendor)
    {
        return {sampler.device.rank, sampler.hardware.kind,
                ofAnyVendor ? std::nullopt : std::optional(sampler.hardware.vendor)};
    }

    /// Device names hold bus numbers, which differ from node to node.
    void pairInOrder(const Run& run, std::vector<size_t> free, const std::vector<size_t>& samplers,
                     std::vector<std::optional<size_t>>& devices, QStringList& pairs)
    {
        std::erase_if(free, [&](size_t device) { return m_pairedByName.contains(device); });
        auto next = free.begin();
        for (const size_t sampler : samplers) {
            if (devices[sampler] || next == free.end())
                continue;
            devices[sampler] = *next;
            pairs.append(u"%1 with %2"_s.arg(run.samplers[sampler].device.labelWithRank(),
                                             m_catalog.devices[*next].key.label()));
            ++next;
        }
    }

    size_t addDevice(const Sampler& sampler)
    {
        const size_t index = m_catalog.devices.size();
        m_catalog.devices.push_back({.key = sampler.device});
        m_catalog.hasRanks |= sampler.device.rank.has_value();
        m_byKey.emplace(sampler.device, index);
        for (const bool ofAnyVendor : {false, true}) {
            if (isPairable(sampler))
                m_byFamily[familyOf(sampler, ofAnyVendor)].push_back(index);
        }
        return index;
    }

    Catalog& m_catalog;
    std::map<DeviceKey, size_t> m_byKey;
    /// For the run that is being added.
    std::set<size_t> m_pairedByName;
    std::map<Family, std::vector<size_t>> m_byFamily;
};

} // namespace

void pairDevices(const Workspace& workspace, Catalog& catalog)
{
    DevicePairing pairing(catalog);
    for (size_t index = 0; index < workspace.runs.size(); ++index) {
        const Run& run = *workspace.runs[index].run;
        // A log may cover only some of the devices, and need not name their vendor.
        pairing.addRun(index, run, !run.recordsAllDevices || !workspace.runs.front().run->recordsAllDevices);
    }
}

} // namespace hws
