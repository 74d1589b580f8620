#include "core/model/series.h"

namespace hws {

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
