#pragma once

#include "core/model/sampler.h"

namespace hws {

// What people call a device. Data files and saved choices keep the recorded name, DeviceKey::label().

/// "GPU 5" for "gpu5"; the recorded name where that says nothing plainer.
QString plainNameInRecord(const Sampler& sampler);

/// Within its rank: "GPU 5", "node3 · GPU 0". Opening has made it tell the devices of a run apart.
QString bareDeviceName(const Sampler& sampler);

/// "Rank 2 · GPU 5", or the bare name where it has no rank.
QString deviceName(const Sampler& sampler);

/// "GPU 0, GPU 1, GPU 2 and 4 more"
QString deviceListText(const std::vector<Sampler>& samplers, const std::vector<size_t>& indices);

/// "GPU", "CPU", "node" or "device"
QString deviceNoun(DeviceKind kind);

/// "A100" for a GPU of the model "NVIDIA A100-SXM4-40GB". Empty where no short name is left.
QString shortModelName(QString model);
QString shortModelName(const Sampler& sampler);

} // namespace hws
