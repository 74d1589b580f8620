#pragma once

#include "core/model/sampler.h"

namespace hws {

/// The limit that the device records, in W.
std::optional<double> powerLimitOf(const Sampler& sampler);

/// Makes gaps of the readings that the device cannot have drawn, and of lone zeros. Returns how many.
qint64 dropFailedPower(const Sampler& sampler, Series& power);

} // namespace hws
