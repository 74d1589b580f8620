#include "core/readers/rows/local_time.h"

#include "core/model/error.h"
#include "core/readers/rows/stamps.h"

#include <QTimeZone>

#include <cmath>

namespace hws {
namespace {

QDateTime utcTime(double micros)
{
    return QDateTime::fromMSecsSinceEpoch(qint64(std::floor(micros / 1000)), QTimeZone::utc());
}

} // namespace

bool isTimeZone(const QString& zone)
{
    return !zone.isEmpty() && QTimeZone(zone.toUtf8()).isValid();
}

void localToUtc(std::span<double> stamps, const QString& zone)
{
    if (zone.isEmpty() || stamps.empty())
        return;
    const QTimeZone timeZone(zone.toUtf8());
    if (!timeZone.isValid())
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
