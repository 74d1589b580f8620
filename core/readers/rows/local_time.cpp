#include "core/readers/rows/local_time.h"

#include "core/model/error.h"
#include "core/readers/rows/stamps.h"

#include <QRegularExpression>
#include <QTimeZone>

#include <cmath>
#include <set>

namespace hws {
namespace {

QDateTime utcTime(double micros)
{
    return QDateTime::fromMSecsSinceEpoch(qint64(std::floor(micros / 1000)), QTimeZone::utc());
}

/// Qt takes any word, such as CEST, for a POSIX rule that means UTC. Unlike a real zone, that has no history.
bool isRealZone(const QTimeZone& zone, const QString& name)
{
    static const QRegularExpression fixed(u"^(UTC([+-].+)?|GMT)$|^Etc/"_s);
    return zone.isValid() && (name.contains(fixed) || zone.previousTransition(utcTime(2e15)).atUtc.isValid());
}

/// What the clocks show as they change by an hour, in any zone from 2000 to 2050, and whether they go forward.
std::set<std::pair<bool, double>> listClockChanges()
{
    std::set<std::pair<bool, double>> changes;
    for (const QByteArray& name : QTimeZone::availableTimeZoneIds()) {
        const QTimeZone zone(name);
        const QDateTime from = utcTime(946'684'800 * microsPerSecond);
        int offset = zone.offsetFromUtc(from);
        for (const QTimeZone::OffsetData& change : zone.transitions(from, from.addYears(50))) {
            if (std::abs(change.offsetFromUtc - offset) == 3600)
                changes.emplace(change.offsetFromUtc > offset,
                                double(change.atUtc.toSecsSinceEpoch() + offset) * microsPerSecond);
            offset = change.offsetFromUtc;
        }
    }
    return changes;
}

} // namespace

bool isTimeZone(const QString& zone)
{
    return !zone.isEmpty() && isRealZone(QTimeZone(zone.toUtf8()), zone);
}

bool clocksChangeWithin(Range wallClock, bool isForward)
{
    static const std::set<std::pair<bool, double>> changes = listClockChanges();
    return changes.lower_bound({isForward, wallClock.low}) != changes.upper_bound({isForward, wallClock.high});
}

void localToUtc(std::span<double> stamps, const QString& zone)
{
    if (zone.isEmpty() || stamps.empty())
        return;
    const QTimeZone timeZone(zone.toUtf8());
    if (!isRealZone(timeZone, zone))
        throw Error(u"the time zone \"%1\" is unknown; give one such as Europe/Berlin"_s.arg(zone));
    const auto [earliest, latest] = std::ranges::minmax(stamps);
    const QDateTime from = utcTime(earliest - microsPerDay);
    const QTimeZone::OffsetDataList changes = timeZone.transitions(from, utcTime(latest + microsPerDay));
    double offset = microsPerSecond * timeZone.offsetFromUtc(from);
    auto change = changes.begin();
    double previous = -std::numeric_limits<double>::infinity();
    for (double& stamp : stamps) {
        for (; change != changes.end(); ++change) {
            const double at = 1000 * double(change->atUtc.toMSecsSinceEpoch());
            const double nextOffset = microsPerSecond * change->offsetFromUtc;
            const bool wasSetBack = stamp - offset < previous && stamp - nextOffset >= at;
            if (stamp - offset < at && !wasSetBack)
                break;
            offset = nextOffset;
        }
        previous = stamp -= offset;
    }
}

QString stampText(double micros)
{
    return utcTime(micros).toString(u"yyyy-MM-dd HH:mm:ss.zzz");
}

} // namespace hws
