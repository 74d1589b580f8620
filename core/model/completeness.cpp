#include "core/model/completeness.h"

namespace hws {

QString quantityName(Quantity quantity)
{
    return quantity == Quantity::Time ? u"time"_s : u"energy"_s;
}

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
