#include "core/model/completeness.h"

namespace hws {

void Completeness::doubtEnergy(const QString& reason)
{
    add({{}, reason});
}

void Completeness::doubtBoth(const QString& reason)
{
    add({reason, reason});
}

void Completeness::add(const Completeness& part)
{
    if (timeDoubt.isEmpty())
        timeDoubt = part.timeDoubt;
    if (energyDoubt.isEmpty())
        energyDoubt = part.energyDoubt;
}

} // namespace hws
