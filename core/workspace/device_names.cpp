#include "core/workspace/device_names.h"

#include "core/model/device_name.h"

namespace hws {

void nameDevices(const Workspace& workspace, Catalog& catalog)
{
    std::set<std::pair<std::optional<int>, QString>> taken;
    for (Catalog::Device& device : catalog.devices) {
        const Run& run = *workspace.runs[device.samplers.front().run].run;
        const Sampler& sampler = run.samplers[device.samplers.front().sampler];
        const QString bare = bareDeviceName(sampler);
        for (const QString& name : {bare, u"%1 (%2)"_s.arg(bare, run.label), device.key.label()}) {
            device.name = name;
            if (taken.emplace(device.key.rank, name).second)
                break;
        }
        device.nameHasModel =
            device.name.endsWith(u')') && device.name.endsWith(u"(%1)"_s.arg(shortModelName(sampler)));
    }
}

} // namespace hws
