#include "core/workspace/device_names.h"

#include <QRegularExpression>

namespace hws {
namespace {

QString plainDeviceName(const Sampler& sampler)
{
    const Hardware& hardware = sampler.hardware;
    if (sampler.device.occurrence > 1)
        return sampler.device.label();
    if (!hardware.title.isEmpty())
        return hardware.title;
    return hardware.kind == DeviceKind::Gpu && hardware.index && !hardware.isDetail() ? u"GPU %1"_s.arg(*hardware.index)
                                                                                      : sampler.device.label();
}

/// Without the model. hws names a GPU by its place on the bus, and there all may have the number 0. They are then
/// counted in their order.
void giveBareNames(const Workspace& workspace, Catalog& catalog)
{
    std::map<std::optional<int>, std::vector<Catalog::Device*>> gpusOfRank;
    for (Catalog::Device& device : catalog.devices) {
        const Sampler& sampler =
            workspace.runs[device.samplers.front().run].run->samplers[device.samplers.front().sampler];
        device.name = plainDeviceName(sampler);
        if (sampler.hardware.kind == DeviceKind::Gpu && device.name == sampler.hardware.title)
            gpusOfRank[device.key.rank].push_back(&device);
    }
    for (const auto& [rank, gpus] : gpusOfRank) {
        const bool areAlike = std::ranges::count(gpus, gpus.front()->name, &Catalog::Device::name) == std::ssize(gpus);
        for (size_t place = 0; areAlike && gpus.size() > 1 && place < gpus.size(); ++place)
            gpus[place]->name = u"GPU %1"_s.arg(place);
    }
}

} // namespace

QString shortModelName(QString model)
{
    static const QRegularExpression needless(
        uR"(\((R|TM)\)|\b(NVIDIA|AMD|Intel|Tesla|GeForce|Instinct|Data Center|GPU)\b|[- ](SXM|PCIE|NVL|OAM|\d+ ?GB).*)"_s,
        QRegularExpression::CaseInsensitiveOption);
    constexpr qsizetype longest = 16;
    model = model.remove(needless).simplified();
    return model.size() <= longest ? model : QString();
}

void nameDevices(const Workspace& workspace, Catalog& catalog)
{
    giveBareNames(workspace, catalog);
    QHash<QString, QString> shortModels;
    std::map<std::pair<std::optional<int>, QString>, int> uses;
    for (Catalog::Device& device : catalog.devices) {
        QStringList models;
        for (const auto& [run, index] : device.samplers) {
            const Sampler& sampler = workspace.runs[run].run->samplers[index];

            const Fact* model =
                sampler.hardware.kind == DeviceKind::Gpu ? findFact(sampler.facts, FactRole::Model) : nullptr;
            if (model && !shortModels.contains(model->value))
                shortModels.insert(model->value, shortModelName(model->value));
            if (model)
                models << shortModels[model->value];
        }
        models.removeDuplicates();
        device.nameHasModel = models.size() == 1 && !models.first().isEmpty();
        if (device.nameHasModel)
            device.name += u" (%1)"_s.arg(models.first());
        ++uses[{device.key.rank, device.name}];
    }
    for (Catalog::Device& device : catalog.devices) {
        if (uses[{device.key.rank, device.name}] > 1) {
            device.name = device.key.label();
            device.nameHasModel = false;
        }
    }
}

} // namespace hws
