#include "core/model/series.h"

#include <cmath>

namespace hws {

void appendSteps(std::vector<size_t>& steps, const std::vector<size_t>& other, size_t first, size_t size)
{
    for (const size_t step : other) {
        if (step >= first)
            steps.push_back(step - first + size);
    }
}

Values Series::adopted(const Series& other, size_t first)
{
    Values added = other.values.decoded(first, other.values.size());
    if (!isState())
        return added;
    for (double& value : added) {
        if (std::isnan(value))
            continue;
        const QString& state = other.states[qsizetype(value)];
        if (!states.contains(state)) {
            states << state;
            if (!other.masks.empty())
                masks.push_back(other.masks[size_t(value)]);
        }
        value = double(states.indexOf(state));
    }
    return added;
}

QString MaskBits::text(quint64 mask) const
{
    QStringList reasons;
    quint64 bit = 1;
    for (const QString& name : names) {
        if ((mask & bit) != 0)
            reasons.append(name);
        mask &= ~bit;
        bit <<= 1U;
    }
    if (mask != 0)
        reasons.append(u"0x"_s + QString::number(mask, 16));
    return reasons.isEmpty() ? u"none"_s : reasons.join(u" + "_s);
}

} // namespace hws
