#include "core/model/log_options.h"

namespace hws {

QStringList LogOptions::namedColumns() const
{
    QStringList names = QStringList{timeColumn, deviceColumn} + powerColumns + energyColumns;
    names.removeAll(QString());
    return names;
}

LogOptions LogOptions::overriddenBy(const LogOptions& other) const
{
    const auto chosen = [&](QString LogOptions::* text) { return (other.*text).isEmpty() ? this->*text : other.*text; };
    const LogOptions& meters = other.namesMeters() ? other : *this;
    return {other.interval ? other.interval : interval,
            chosen(&LogOptions::timeZone),
            chosen(&LogOptions::timeColumn),
            chosen(&LogOptions::deviceColumn),
            meters.powerColumns,
            meters.energyColumns,
            other.eventFiles.empty() ? eventFiles : other.eventFiles,
            (other.timeZone.isEmpty() ? *this : other).isZoneCertain,
            other.phaseRules.isEmpty() ? phaseRules : other.phaseRules,
            chosen(&LogOptions::runLabel)};
}

} // namespace hws
