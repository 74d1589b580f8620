#include "core/opening/program_log/log_clocks.h"

#include "core/opening/wall_clock.h"
#include "core/readers/rows/local_time.h"

#include <QDate>

#include <cmath>

namespace hws {
namespace {

/// The stamps are of a leap year. Each takes the year that is nearest to the stamp before it.
void addYears(Values& micros, double near)
{
    const QDate epoch(1970, 1, 1);
    double day = -1;
    double shift = 0;
    for (double& stamp : micros) {
        if (const double own = std::floor(stamp / microsPerDay); own != day) {
            day = own;
            const QDate written = epoch.addDays(qint64(day));
            const QDate nearDate = epoch.addDays(qint64(near / microsPerDay));
            const int years = nearDate.year() - written.year();
            const QDate date =
                std::ranges::min({written.addYears(years - 1), written.addYears(years), written.addYears(years + 1)},
                                 {}, [&](QDate each) { return std::abs(each.daysTo(nearDate)); });
            shift = microsPerDay * double(written.daysTo(date));
        }
        near = stamp += shift;
    }
}

void completeDates(Values& micros, StampLayout layout, double near)
{
    if (layout.lacksYear) {
        addYears(micros, near);
    } else if (layout.kind == Stamp::Kind::EitherDate) {
        for (double& stamp : micros)
            near = stamp = dateNearest(stamp, near);
    } else if (layout.kind == Stamp::Kind::TimeOfDay) {
        near = std::max(near, microsPerDay);
        for (double& stamp : micros) {
            stamp = nearestTimeOfDay(stamp, near, {});
            near = stamp + microsPerDay / 4;
        }
    }
}

/// A line may merely mention a time, such as that of a build or of the expected end. It then lies far off the lines on
/// both sides of it.
void dropMentionedTimes(WrittenLog::Clock& clock)
{
    constexpr double farOff = 600 * microsPerSecond;
    const size_t count = clock.micros.size();
    size_t kept = 0;
    for (size_t index = 0; index < count; ++index) {
        const double own = clock.micros[index];
        const double before = kept > 0 ? clock.micros[kept - 1] : -std::numeric_limits<double>::infinity();
        const double after = index + 1 < count ? clock.micros[index + 1] : std::numeric_limits<double>::infinity();
        if (before <= after && (own < before - farOff || own > after + farOff))
            continue;
        clock.micros[kept] = own;
        clock.lines[kept++] = clock.lines[index];
    }
    clock.micros.resize(kept);
    clock.lines.resize(kept);
}

/// Some of the lines, as events that are named by their shape.
EventList outlineOf(const Values& times, const std::vector<quint32>& lines, const LogText& text)
{
    constexpr size_t usualCount = 5000;
    constexpr double longPause = 30;
    const size_t stride = times.size() / usualCount + 1;
    size_t restarts = 0;
    // A job that is appended to its log begins with the same line as before.
    const auto followsBreak = [&](size_t index) {
        const bool restartsJob = restarts < usualCount && text.shapeOf(lines[index]) == text.shapeOf(lines.front());
        restarts += size_t(restartsJob);
        return restartsJob || times[index] - times[index - 1] > longPause;
    };
    EventList outline;
    bool isAfterBreak = true;
    for (size_t index = 0; index < times.size(); ++index) {
        const bool isBeforeBreak = index + 1 == times.size() || followsBreak(index + 1);
        if (std::exchange(isAfterBreak, isBeforeBreak) || isBeforeBreak || index % stride == 0) {
            outline.times.push_back(times[index]);
            outline.names << QString::number(text.shapeOf(lines[index]));
        }
    }
    return outline;
}

} // namespace

ClockedLines clockedLines(WrittenLog::Clock written, const LogText& text, const QString& zone, double near)
{
    const bool namesNoZone = written.layout.kind != Stamp::Kind::Utc;
    completeDates(written.micros, written.layout, near * microsPerSecond);
    if (namesNoZone)
        localToUtc(written.micros, zone);
    dropMentionedTimes(written);
    ClockedLines clocked{written.file, written.layout.lacksYear, std::move(written.micros), std::move(written.lines)};
    for (double& time : clocked.times)
        time /= microsPerSecond;
    sortLines(clocked.times, clocked.lines);
    clocked.outline = {.stamped = outlineOf(clocked.times, clocked.lines, text), .namesNoZone = namesNoZone};
    return clocked;
}

void sortLines(Values& times, std::vector<quint32>& lines)
{
    if (std::ranges::is_sorted(times))
        return;
    std::vector<std::pair<double, quint32>> both(times.size());
    std::ranges::transform(times, lines, both.begin(), [](double time, quint32 line) { return std::pair(time, line); });
    std::ranges::sort(both);
    for (size_t index = 0; index < both.size(); ++index)
        std::tie(times[index], lines[index]) = both[index];
}

} // namespace hws
