#include "core/workspace/tracks/ruler.h"

#include "core/workspace/charts/plot_geometry.h"

#include <QDateTime>
#include <QTimeZone>

#include <cmath>

namespace hws {
namespace {

constexpr double secondsPerDay = 86'400;

/// The least step that a clock has a name for.
double clockStep(double least)
{
    for (const double step : {1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 10'800, 21'600, 43'200}) {
        if (step >= least)
            return step;
    }
    return secondsPerDay * std::exp2(std::max(0.0, std::ceil(std::log2(least / secondsPerDay))));
}

Values multiplesWithin(Range range, double step, int most)
{
    Values values;
    const double first = std::ceil(range.low / step);
    for (int index = 0; index <= most && (first + index) * step <= range.high; ++index)
        values.push_back((first + index) * step);
    return values;
}

QDateTime utcMoment(double seconds)
{
    // A file may give any number as a time.
    constexpr double farthest = 1e12;
    return QDateTime::fromSecsSinceEpoch(qint64(std::floor(std::clamp(seconds, -farthest, farthest))),
                                         QTimeZone::utc());
}

QString stampAt(double seconds, const QString& format)
{
    return utcMoment(seconds).toString(format);
}

/// Devices that start together do so within a second.
bool showSameTime(const DayClock& one, const DayClock& other)
{
    return one.hasDate == other.hasDate && std::abs(one.atZero - other.atZero) <= 1;
}

/// The name has the offset at 0, so it stays true where summer time ends during the run.
void putInZone(DayClock& clock, const QString& zone)
{
    const int offset = zone.isEmpty() ? 0 : QTimeZone(zone.toUtf8()).offsetFromUtc(utcMoment(clock.atZero));
    clock.atZero += offset;
    const QString sign = offset < 0 ? u"-"_s : u"+"_s;
    clock.title += u" (UTC%1)"_s.arg(offset == 0 ? QString() : sign + stampAt(std::abs(offset), u"hh:mm"_s));
}

} // namespace

QString elapsedText(double seconds, int decimals)
{
    const double scale = std::round(std::pow(10.0, decimals));
    const double steps = std::round(std::abs(seconds) * scale);
    const double minutes = std::floor(steps / (60 * scale));
    QStringList parts;
    if (minutes >= 60)
        parts << fixedNumber(std::floor(minutes / 60), 0) + u" h"_s;
    if (const double rest = std::fmod(minutes, 60); rest > 0)
        parts << fixedNumber(rest, 0) + u" min"_s;
    if (const double rest = std::fmod(steps, 60 * scale); rest > 0)
        parts << fixedNumber(rest / scale, decimals) + u" s"_s;
    return parts.isEmpty() ? u"0"_s : (seconds < 0 ? u"-"_s : QString()) + parts.join(u' ');
}

std::vector<AxisTicks::Tick> elapsedTicks(Range time, int most)
{
    most = std::max(most, 2);
    std::vector<AxisTicks::Tick> ticks;
    if (const double least = time.span() / most; least > 1) {
        for (const double value : multiplesWithin(time, clockStep(least), most))
            ticks.push_back({value, elapsedText(value, 0)});
        return ticks;
    }
    ticks = axisTicks(time, most).ticks;
    const double step = ticks.size() > 1 ? ticks[1].value - ticks[0].value : 1;
    for (AxisTicks::Tick& tick : ticks)
        tick.label = elapsedText(tick.value, std::max(0, -int(std::floor(std::log10(step) + 0.01))));
    return ticks;
}

QString DayClock::textAt(double time) const
{
    return stampAt(atZero + time, u"hh:mm:ss"_s);
}

std::vector<AxisTicks::Tick> DayClock::ticks(Range time, int most) const
{
    most = std::max(most, 2);
    const double step = clockStep(time.span() / most);
    const QString format = step < 60 ? u"hh:mm:ss"_s : u"hh:mm"_s;
    std::vector<AxisTicks::Tick> ticks;
    for (const double value : multiplesWithin(time.shifted(atZero), step, most)) {
        const bool namesDay = hasDate && std::fmod(value, secondsPerDay) == 0;
        ticks.push_back({value - atZero, stampAt(value, namesDay ? u"yyyy-MM-dd"_s : format)});
    }
    return ticks;
}

std::optional<DayClock> dayClockOf(const Run& run, const TimeAxis& axis)
{
    std::optional<DayClock> clock;
    bool isInUtc = false;
    for (const Sampler& sampler : run.samplers) {
        if (sampler.times.empty())
            continue;
        if (!sampler.isTimed() || (!sampler.originNs && !sampler.timeBase.timeOfDay))
            return std::nullopt;
        const double origin =
            sampler.originNs ? double(*sampler.originNs) / 1e9 : sampler.timeBase.timeOfDay.value_or(0);
        const DayClock own{origin - axis.offset(sampler), sampler.originNs.has_value(), u"Time of day"_s};
        if (!showSameTime(clock.value_or(own), own))
            return std::nullopt;
        clock = clock.value_or(own);
        isInUtc |= sampler.timeBase.kind == TimeBase::Kind::Utc;
    }
    // Stamps that name no zone, and were given none, stay as they were written.
    const QString zone = run.sources.empty() ? QString() : run.sources.front().log.timeZone;
    if (clock && clock->hasDate && (isInUtc || !zone.isEmpty()))
        putInZone(*clock, zone);
    return clock;
}

std::optional<DayClock> sharedDayClock(const Workspace& workspace, const TimeAxis& axis)
{
    std::optional<DayClock> shared;
    for (const OpenRun* open : workspace.selectedRuns()) {
        const std::optional<DayClock> own = dayClockOf(*open->run, axis);
        if (!own || (shared && (shared->title != own->title || !showSameTime(*shared, *own))))
            return std::nullopt;
        shared = shared.value_or(*own);
    }
    return shared;
}

double shortestZoom(const Workspace& workspace, const Catalog& catalog)
{
    constexpr double leastMagnification = 100;
    double shortest = widened(catalog.timeRange).span() / leastMagnification;
    for (const OpenRun& open : workspace.runs) {
        for (const Sampler& sampler : open.run->samplers) {
            if (const double span = sampler.sampledRange().value_or(Range()).span(); span > 0)
                shortest = std::min(shortest, span / double(sampler.times.size() - 1));
        }
    }
    return shortest;
}

} // namespace hws
