#include "core/model/run.h"

#include <QDateTime>
#include <QFileInfo>

namespace hws {

Source Source::at(const QString& path)
{
    const QFileInfo file(path);
    if (!file.isFile())
        return {.path = path};
    return {.path = path, .size = file.size(), .modified = file.lastModified().toMSecsSinceEpoch()};
}

bool Source::changedOnDisk() const
{
    if (!embedded.isEmpty())
        return false;
    const Source now = at(path);
    return now.modified != 0 && (now.size != size || now.modified != modified);
}

} // namespace hws
