#include "core/opening/load_options.h"

#include <QFileInfo>

namespace hws {

LogOptions LoadOptions::logOptionsOf(const QString& path) const
{
    const auto zoneOf = [&](const QString& file) {
        QString found;
        for (const auto& [named, zone] : zonesOfFiles) {
            const QString own = QFileInfo(file).canonicalFilePath() + u'/';
            if (named == file ||
                (QFileInfo::exists(named) && own.startsWith(QFileInfo(named).canonicalFilePath() + u'/')))
                found = zone;
        }
        return found;
    };
    LogOptions options = log;
    if (const QString zone = zoneOf(path); !zone.isEmpty()) {
        options.timeZone = zone;
        options.isZoneCertain = true;
    }
    for (EventFile& events : options.eventFiles) {
        if (const QString zone = zoneOf(events.path); !zone.isEmpty())
            events.timeZone = zone;
    }
    return options;
}

} // namespace hws
