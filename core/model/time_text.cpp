#include "core/model/time_text.h"

#include "core/model/text.h"

#include <QDateTime>
#include <QTimeZone>

#include <cmath>

namespace hws {
namespace {

/// In place of a number of decimals of the seconds.
constexpr int wholeMinutes = -1;

int usualDecimals(double size)
{
    if (size < 60)
        return 3 - static_cast<int>(std::floor(std::log10(size)));
    if (size < 36'000)
        return size < 600 ? 1 : 0;
    return wholeMinutes;
}

QString spokenTime(double seconds, int leastDecimals)
{
    const double size = std::abs(seconds);
    if (!(size >= 0.01 && size < 1e9))
        return roundedNumber(seconds) + u" s"_s;
    const int decimals = std::max(usualDecimals(size), leastDecimals);
    const double stepsPerMinute = decimals == wholeMinutes ? 1 : 60 * std::pow(10.0, decimals);
    const double stepsPerSecond = stepsPerMinute / 60;
    const double steps = std::round(size * stepsPerSecond);
    const double minutes = std::floor(steps / stepsPerMinute);
    QStringList parts;
    if (minutes >= 60)
        parts << fixedNumber(std::floor(minutes / 60), 0) + u" h"_s;
    if (minutes >= 1)
        parts << exactNumber(std::fmod(minutes, 60)) + u" min"_s;
    if (decimals != wholeMinutes)
        parts << exactNumber(std::fmod(steps, stepsPerMinute) / stepsPerSecond) + u" s"_s;
    return (seconds < 0 ? u"-"_s : QString()) + parts.join(u' ');
}

} // namespace

QString timeText(double seconds)
{
    return spokenTime(seconds, wholeMinutes);
}

QString fromToText(Range time)
{
    constexpr double mostDecimals = 5;
    const int decimals = time.span() > 0 && time.span() < 3600
                             ? static_cast<int>(std::clamp(1 - std::floor(std::log10(time.span())), 0.0, mostDecimals))
                             : wholeMinutes;
    return spokenTime(time.low, decimals) + u" to "_s + spokenTime(time.high, decimals);
}

QString utcText(double seconds, Qt::DateFormat format)
{
    const qint64 milliseconds = format == Qt::ISODateWithMs ? std::llround(seconds * 1000) : qint64(seconds) * 1000;
    // Without toUTC(), Qt 6.4 writes "+00:00" in the place of "Z".
    return QDateTime::fromMSecsSinceEpoch(milliseconds, QTimeZone::utc()).toUTC().toString(format);
}

} // namespace hws
