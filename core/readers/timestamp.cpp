#include "core/readers/timestamp.h"

#include "core/model/text.h"

#include <QDateTime>

namespace hws {

std::optional<qint64> parseTimestamp(QStringView text)
{
    constexpr qsizetype secondsEnd = 19;
    constexpr qint64 nanosecondsPerSecond = 1'000'000'000;
    // Differences between two times, too, must fit into 64 bits of nanoseconds.
    constexpr qint64 latestSecond = 8'000'000'000;
    text = text.trimmed();
    if (text.size() < secondsEnd)
        return std::nullopt;

    // QDateTime keeps milliseconds only, so the fraction is read here.
    qsizetype position = secondsEnd;
    qint64 nanoseconds = 0;
    if (position < text.size() && (text[position] == u'.' || text[position] == u',')) {
        qint64 weight = nanosecondsPerSecond;
        for (++position; position < text.size() && text[position].isDigit(); ++position) {
            weight /= 10;
            nanoseconds += weight * text[position].digitValue();
        }
    }
    const QStringView zone = text.sliced(position).trimmed();
    const QString iso =
        text.first(secondsEnd).toString() + (zone.isEmpty() || zone == u"UTC" ? u"Z"_s : zone.toString());
    const QDateTime time = QDateTime::fromString(iso, Qt::ISODate);
    if (!time.isValid() || time.toSecsSinceEpoch() < 0 || time.toSecsSinceEpoch() > latestSecond)
        return std::nullopt;
    return time.toSecsSinceEpoch() * nanosecondsPerSecond + nanoseconds;
}

} // namespace hws
