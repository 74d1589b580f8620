#include "core/model/hardware.h"

namespace hws {

QString deviceKindName(DeviceKind kind)
{
    return QStringList{u"gpu"_s, u"cpu"_s, u"memory"_s, u"node"_s, u"other"_s}.at(static_cast<qsizetype>(kind));
}

} // namespace hws
