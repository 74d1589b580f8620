#include "core/opening/device_titles.h"

#include "core/model/device_name.h"

#include <map>
#include <set>

namespace hws {
namespace {

/// hws names a GPU by its place on the bus, and there all may have the number 0. They are then counted in their order.
void countAlikeGpus(Run& run)
{
    std::map<std::tuple<std::optional<int>, QString, int>, std::vector<Hardware*>> gpusOfRank;
    for (Sampler& sampler : run.samplers) {
        if (sampler.hardware.kind == DeviceKind::Gpu && !sampler.hardware.title.isEmpty())
            gpusOfRank[{sampler.device.rank, sampler.host, sampler.device.occurrence}].push_back(&sampler.hardware);
    }
    for (const auto& [rank, gpus] : gpusOfRank) {
        const bool areAlike = std::ranges::count(gpus, gpus.front()->title, &Hardware::title) == std::ssize(gpus);
        for (size_t place = 0; areAlike && gpus.size() > 1 && place < gpus.size(); ++place)
            gpus[place]->title = u"GPU %1"_s.arg(place);
    }
}

void addNodesAndModels(Run& run)
{
    std::set<QString> hosts;
    std::set<QString> models;
    for (const Sampler& sampler : run.samplers) {
        if (!sampler.host.isEmpty())
            hosts.insert(sampler.host);
        if (const Fact* model = findFact(sampler.facts, FactRole::Model);
            model && sampler.hardware.kind == DeviceKind::Gpu)
            models.insert(model->value);
    }
    std::set<QString> shortModels;
    for (const QString& model : models)
        shortModels.insert(shortModelName(model));
    for (Sampler& sampler : run.samplers) {
        QString title = sampler.hardware.title.isEmpty() ? plainNameInRecord(sampler) : sampler.hardware.title;
        const QString node = sampler.host + u" · "_s;
        if (hosts.size() > 1 && !sampler.device.rank && !sampler.host.isEmpty() && title != sampler.device.name &&
            !title.startsWith(node))
            title.prepend(node);
        if (const QString model = shortModels.size() > 1 ? shortModelName(sampler) : QString();
            !model.isEmpty() && !title.endsWith(model + u')'))
            title += u" (%1)"_s.arg(model);
        sampler.hardware.title = title;
    }
}

} // namespace

void titleDevices(Run& run)
{
    countAlikeGpus(run);
    addNodesAndModels(run);
    std::map<QString, int> uses;
    for (const Sampler& sampler : run.samplers)
        ++uses[deviceName(sampler)];
    for (Sampler& sampler : run.samplers) {
        if (uses[deviceName(sampler)] > 1)
            sampler.hardware.title = sampler.device.name;
    }
}

} // namespace hws
