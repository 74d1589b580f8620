#include "core/opening/load_options.h"

#include <QFileInfo>

namespace hws {

QString LoadOptions::zoneGivenFor(const QString& path) const
{
    QString found;
    for (const auto& [named, zone] : zonesOfFiles) {
        const QString own = QFileInfo(path).canonicalFilePath() + u'/';
        if (named == path || (QFileInfo::exists(named) && own.startsWith(QFileInfo(named).canonicalFilePath() + u'/')))
            found = zone;
    }
    return found;
}

LogOptions LoadOptions::logOptionsOf(const QString& path) const
{
    LogOptions options = log;
    if (const QString zone = zoneGivenFor(path); !zone.isEmpty()) {
        options.timeZone = zone;
        options.isZoneCertain = true;
    }
    for (EventFile& events : options.eventFiles) {
        if (const QString zone = zoneGivenFor(events.path); !zone.isEmpty())
            events.timeZone = zone;
    }
    return options;
}

} // namespace hws
