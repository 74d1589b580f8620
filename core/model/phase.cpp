#include "core/model/phase.h"

namespace hws {

std::optional<double> Phase::meanPower() const
{
    if (!energy || !duration || *duration <= 0)
        return std::nullopt;
    return *energy / *duration;
}

std::optional<double> Phase::cpuPercent() const
{
    if (!cpuTime || !duration || *duration <= 0)
        return std::nullopt;
    return 100 * *cpuTime / *duration;
}

} // namespace hws
