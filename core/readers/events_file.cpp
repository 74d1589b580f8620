#include "core/readers/events_file.h"

#include "core/readers/rows/cells.h"
#include "core/readers/rows/local_time.h"
#include "core/readers/rows/stamps.h"
#include "core/readers/text_scan.h"
#include "core/readers/units.h"
#include "core/readers/wall_clock.h"

#include <cmath>

namespace hws {
namespace {

struct WrittenEvent {
    Stamp time;
    QString name;
};

std::optional<Stamp> parseEventTime(std::string_view cell)
{
    // BSD's date knows no %N.
    cell.remove_suffix(cell.ends_with(".N") ? 2 : 0);
    const std::optional<NumberCell> number = parseNumberCell(cell, scan::contains(cell, ",") ? ',' : '.');
    if (!number || (number->suffix.empty() && unixTimeScale(number->value)))
        return parseStampOrUnixTime(cell);
    const std::optional<UnitScale> scale =
        number->suffix.empty() ? UnitScale() : unitScale(scan::toText(scan::trimmed(number->suffix)), u"s");
    if (!scale || std::abs((*scale)(number->value)) > 1e9)
        return std::nullopt;
    return Stamp{Stamp::Kind::Elapsed, std::round((*scale)(number->value) * microsPerSecond)};
}

/// The name is all that follows the first separator, so it may hold further ones.
std::optional<WrittenEvent> parseEventRow(std::string_view line)
{
    Cells cells;
    for (const char separator : {';', '\t', ',', blankSeparator}) {
        splitCells(line, separator, cells);
        while (!cells.empty() && cells.back().empty())
            cells.pop_back();
        const std::optional<Stamp> time = cells.size() < 2 ? std::nullopt : parseEventTime(cells.front());
        if (time && time->hasTime)
            return WrittenEvent{
                *time, cellText(cells.size() == 2 ? cells[1] : std::string_view(cells[1].begin(), cells.back().end()))};
    }
    return std::nullopt;
}

bool saysNothing(std::string_view line)
{
    return line.starts_with('#') || line.find_first_not_of(" \t,;\"") == std::string_view::npos;
}

std::vector<WrittenEvent> parseEvents(std::string_view text)
{
    std::vector<WrittenEvent> events;
    for (qint64 number = 1; !text.empty(); ++number) {
        const std::string_view line = scan::lineContent(scan::takeLine(text));
        if (std::optional<WrittenEvent> event = saysNothing(line) ? std::nullopt : parseEventRow(line))
            events.push_back(std::move(*event));
        // A title or a header may stand above the rows.
        else if (!saysNothing(line) && (!events.empty() || scan::isDigit(line.front())))
            throw Error({}, number,
                        u"\"%1\" is no row of time,name; a time is seconds from the start, Unix time or a date"_s.arg(
                            scan::toText(line).left(60)));
    }
    if (events.empty())
        throw Error(u"it holds no events; write rows of time,name"_s);
    return events;
}

/// In the sampler's own time; nothing where that cannot be told.
std::optional<double> timeOnSampler(Stamp time, const Sampler& sampler, const QString& zone)
{
    if (time.kind == Stamp::Kind::Elapsed)
        return time.micros / microsPerSecond;
    const double middle =
        sampler.times.empty() ? 0 : microsPerSecond * (sampler.times.front() + sampler.times.back()) / 2;
    if (!sampler.originNs && sampler.timeBase.timeOfDay) {
        const double start = *sampler.timeBase.timeOfDay * microsPerSecond;
        const double origin = time.kind == Stamp::Kind::Utc ? nearestTimeOfDay(start + middle, time.micros, zone)
                                                            : nearestTimeOfDay(start + middle, time.micros, {});
        return (time.micros - origin + middle) / microsPerSecond;
    }
    if (!sampler.originNs || time.kind == Stamp::Kind::WithinHour)
        return std::nullopt;
    const double origin = std::round(double(*sampler.originNs) / 1000);
    if (time.kind == Stamp::Kind::EitherDate) {
        const auto distance = [&](bool isDayFirst) {
            return std::abs(settledDate(time.micros, isDayFirst).value_or(0) - origin);
        };
        time.micros = *settledDate(time.micros, distance(true) < distance(false));
    }
    if (time.kind == Stamp::Kind::TimeOfDay)
        time.micros = nearestTimeOfDay(time.micros, origin + middle, zone);
    else if (time.kind != Stamp::Kind::Utc)
        localToUtc({&time.micros, 1}, zone);
    return (time.micros - origin) / microsPerSecond;
}

/// One file may hold the events of many runs. A run takes its own, and the one that is in force when it starts.
std::vector<Event> eventsOfRange(std::vector<Event> events, Range sampled)
{
    constexpr double startUpTime = 60;
    const Range near{sampled.low - startUpTime, sampled.high + startUpTime};
    if (std::ranges::none_of(events,
                             [&](const Event& event) { return near.low <= event.time && event.time <= sampled.high; }))
        return {};
    double inForce = near.low;
    const auto before = [&](const Event& event) {
        return event.time < sampled.low ? event.time : -std::numeric_limits<double>::infinity();
    };
    if (const double latest = before(std::ranges::max(events, {}, before)); std::isfinite(latest))
        inForce = std::min(inForce, latest);
    std::erase_if(events, [&](const Event& event) { return event.time < inForce || event.time > near.high; });
    return events;
}

} // namespace

bool looksLikeEvents(const QByteArray& head)
{
    try {
        const std::vector<WrittenEvent> events =
            parseEvents(scan::viewOf(head).substr(0, size_t(head.left(4096).lastIndexOf('\n') + 1)));
        return head.contains(',') && std::ranges::none_of(events, [](const WrittenEvent& event) {
                   return event.name.front().isDigit() || event.name.count(u' ') > 3;
               });
    } catch (const Error&) {
        return false;
    }
}

void addEventsFrom(Input& input, const QString& timeZone, Run& run)
{
    const std::vector<WrittenEvent> written =
        locatingErrors(input.path(), [&] { return parseEvents(scan::viewOf(input.readAll())); });
    const auto warn = [&](WarningKind kind, const QString& message) {
        run.warnings.push_back({kind, 0, message, input.path()});
    };
    std::vector<std::vector<Event>> placed(run.samplers.size());
    std::optional<Range> sampled;
    for (size_t index = 0; index < run.samplers.size(); ++index) {
        const Sampler& sampler = run.samplers[index];
        for (const WrittenEvent& event : written) {
            const std::optional<double> time =
                sampler.isTimed() ? timeOnSampler(event.time, sampler, timeZone) : std::nullopt;
            if (!time)
                return warn(
                    WarningKind::NoTime,
                    sampler.isTimed()
                        ? u"%1 has no wall clock, so the events are left out; give their times as seconds from its start"_s
                              .arg(run.label)
                        : u"%1 has no times, so the events are left out; give --interval"_s.arg(run.label));
            placed[index].push_back({event.name, *time});
        }
        if (const std::optional<Range> range = sampler.sampledRange())
            sampled = sampled.value_or(*range).united(*range);
    }
    if (!sampled)
        return warn(WarningKind::Ignored, u"%1 has no samples, so the events are left out"_s.arg(run.label));

    const double first = placed.front().front().time;
    bool isAnyPlaced = false;
    for (size_t index = 0; index < run.samplers.size(); ++index) {
        const std::vector<Event> events = eventsOfRange(std::move(placed[index]), *sampled);
        run.samplers[index].events.insert(run.samplers[index].events.end(), events.begin(), events.end());
        isAnyPlaced |= !events.empty();
    }
    const bool meetsUtc =
        std::ranges::any_of(written, [](const WrittenEvent& event) { return event.time.kind == Stamp::Kind::Utc; });
    if (!isAnyPlaced)
        warn(WarningKind::NoOverlap,
             u"no event falls into %1; the first is %2 %3 its start%4"_s.arg(
                 run.label, quantityText(std::abs(first), u"s"_s), first < 0 ? u"before"_s : u"after"_s,
                 written.front().time.kind == Stamp::Kind::Elapsed
                     ? QString()
                     : u", so give --time-zone if the log or the events are in local time"_s));
    else if (meetsUtc && timeZone.isEmpty())
        noteAssumedZone(run);
}

} // namespace hws
