#include "core/readers/rows/row_times.h"

#include "core/model/parallel.h"
#include "core/readers/rows/local_time.h"

#include <cmath>
#include <numeric>

namespace hws {
namespace {

constexpr double microsPerHour = 3600 * microsPerSecond;

/// The stamps of one group, and what was found while they were put in order.
struct GroupClock {
    Values stamps;
    /// Where the clock first jumped, and by how much.
    std::optional<std::pair<double, double>> jump;
    bool wasSorted = false;
};

/// Of the two readings of the dates, one may name no day, or spread the log over months. Returns whether that settles
/// it.
bool settleDates(std::vector<GroupClock>& clocks, bool isMonthFirst)
{
    const auto spanIf = [&](bool isDayFirst) -> std::optional<Range> {
        std::optional<Range> span;
        for (const GroupClock& clock : clocks) {
            for (const double stamp : clock.stamps) {
                const std::optional<double> date = settledDate(stamp, isDayFirst);
                if (!date)
                    return std::nullopt;
                span = span.value_or(Range{*date, *date}).united({*date, *date});
            }
        }
        return span;
    };
    const std::optional<Range> monthFirst = spanIf(false);
    const std::optional<Range> dayFirst = isMonthFirst && monthFirst ? std::nullopt : spanIf(true);
    if (!dayFirst && !monthFirst)
        throw Error(u"some of its dates have the day first and some the month; write them as YYYY-MM-DD"_s);
    const bool isDayFirst = !monthFirst || (dayFirst && dayFirst->span() < monthFirst->span());
    for (GroupClock& clock : clocks) {
        for (double& stamp : clock.stamps)
            stamp = *settledDate(stamp, isDayFirst);
    }
    return !dayFirst || !monthFirst || dayFirst->span() != monthFirst->span() || dayFirst == monthFirst;
}

/// `first` is the log's first stamp, which a device that joins later follows too.
void unwrap(Values& stamps, double period, double first)
{
    double previous = first;
    double added = 0;
    for (double& stamp : stamps) {
        added += stamp + added < previous - period / 2 ? period : 0;
        previous = stamp += added;
    }
}

void sortRows(GroupClock& clock, RowGroup& group, bool isNewestFirst)
{
    std::vector<size_t> order(clock.stamps.size());
    std::iota(order.begin(), order.end(), 0);
    if (isNewestFirst)
        std::ranges::reverse(order);
    std::ranges::stable_sort(order, {}, [&](size_t row) { return clock.stamps[row]; });
    std::ranges::sort(clock.stamps);
    for (CellColumn& column : group.columns)
        column = column.picked(order);
}

/// Many steps back are disorder, which sorting mends. A few long ones are the clock's.
void sortIfDisordered(GroupClock& clock, RowGroup& group)
{
    size_t falls = 0;
    size_t rises = 0;
    for (size_t row = 1; row < clock.stamps.size(); ++row) {
        falls += clock.stamps[row] < clock.stamps[row - 1] ? 1 : 0;
        rises += clock.stamps[row] > clock.stamps[row - 1] ? 1 : 0;
    }
    if (falls > 0 && (rises == 0 || (falls > 2 && falls * 4 > rises))) {
        sortRows(clock, group, rises == 0);
        clock.wasSorted = rises > 0;
    }
}

void mendJumps(GroupClock& clock, RowGroup& group, bool mayChangeForSummer)
{
    Values& stamps = clock.stamps;
    const double usual = usualStep(stamps);
    double added = 0;
    bool isSorted = true;
    for (size_t row = 1; row < stamps.size(); ++row) {
        const double step = stamps[row] + added - stamps[row - 1];
        const bool isSummerHour = mayChangeForSummer && usual < microsPerHour / 10 &&
                                  std::abs(std::abs(step - usual) - microsPerHour) <= 2 * usual;
        if (isSummerHour || step < -2.5 * usual) {
            const double jump = isSummerHour ? std::copysign(microsPerHour, step) : step - usual;
            clock.jump = clock.jump.value_or(std::pair(stamps[row - 1] - stamps.front(), jump));
            added -= jump;
        }
        stamps[row] += added;
        isSorted &= stamps[row] >= stamps[row - 1];
    }
    if (!isSorted) {
        sortRows(clock, group, false);
        clock.wasSorted = true;
    }
}

/// In microseconds: a minute, a second, a millisecond or one.
double resolutionOf(const std::vector<GroupClock>& clocks, const Stamp& first)
{
    constexpr size_t stampsToStudy = 10'000;
    for (const double resolution :
         {first.hasSeconds ? microsPerSecond : 60 * microsPerSecond, microsPerSecond, 1000.0}) {
        const auto isMultiple = [&](double stamp) { return std::fmod(stamp, resolution) == 0; };
        if (std::ranges::all_of(clocks, [&](const GroupClock& clock) {
                return std::ranges::all_of(std::span(clock.stamps).first(std::min(clock.stamps.size(), stampsToStudy)),
                                           isMultiple);
            }))
            return resolution;
    }
    return 1;
}

void spreadSharedStamps(Values& stamps, double resolution)
{
    for (size_t first = 0, end = 0; first < stamps.size(); first = end) {
        for (end = first + 1; end < stamps.size() && stamps[end] == stamps[first];)
            ++end;
        const double room = end < stamps.size() ? std::min(resolution, stamps[end] - stamps[first]) : resolution;
        for (size_t row = first + 1; row < end; ++row)
            stamps[row] += std::round(room * double(row - first) / double(end - first));
    }
}

/// A step among others as long is no hole: the log has merely slowed down.
std::vector<size_t> findHoles(const Values& stamps)
{
    constexpr double manyIntervals = 10;
    // A driver stalls for a second or so while a program starts.
    constexpr double shortestHole = 2 * microsPerSecond;
    const double least = std::max(manyIntervals * usualStep(stamps), shortestHole);
    const auto stepTo = [&](size_t row) {
        return row > 0 && row < stamps.size() ? stamps[row] - stamps[row - 1] : std::numeric_limits<double>::infinity();
    };
    std::vector<size_t> holes;
    for (size_t row = 1; row < stamps.size(); ++row) {
        const double step = stamps[row] - stamps[row - 1];
        if (step > least && step > manyIntervals / 2 * std::min(stepTo(row - 1), stepTo(row + 1)))
            holes.push_back(row);
    }
    return holes;
}

void setOrigin(Sampler& sampler, Stamp::Kind kind, double micros, const LogOptions& options)
{
    if (kind == Stamp::Kind::LocalClock || kind == Stamp::Kind::Utc) {
        sampler.timeBase.kind =
            kind == Stamp::Kind::Utc || options.isZoneCertain ? TimeBase::Kind::Utc : TimeBase::Kind::LocalClock;
        sampler.originNs = qint64(micros) * 1000;
    } else if (kind == Stamp::Kind::TimeOfDay || kind == Stamp::Kind::EitherDate) {
        sampler.timeBase.timeOfDay = std::fmod(micros, microsPerDay) / microsPerSecond;
    }
}

std::vector<Sampler> countRows(RowTable& table, const LogOptions& options)
{
    if (!options.interval)
        table.warnings.push_back(
            {WarningKind::NoTime, 0,
             u"the log has no time stamps, so its axis counts samples, and only a counter can give its energy; give --interval SECONDS"_s});
    std::optional<Stamp> start = options.interval ? table.firstDateLine : std::nullopt;
    if (start && start->kind == Stamp::Kind::LocalClock)
        localToUtc({&start->micros, 1}, options.timeZone);
    std::vector<Sampler> samplers;
    for (const RowGroup& group : table.groups) {
        Sampler& sampler = samplers.emplace_back(Sampler{.line = group.line});
        sampler.timeBase.kind = options.interval ? TimeBase::Kind::Relative : TimeBase::Kind::SampleCount;
        if (start)
            setOrigin(sampler, start->kind, start->micros, options);
        Values times(group.size());
        for (size_t row = 0; row < times.size(); ++row)
            times[row] = std::round(double(row) * options.interval.value_or(1) * 1e9) / 1e9;
        sampler.times = std::move(times);
    }
    return samplers;
}

void warnOfDisorder(RowTable& table, const std::vector<GroupClock>& clocks)
{
    const auto jumped = std::ranges::find_if(clocks, [](const GroupClock& clock) { return clock.jump.has_value(); });
    if (jumped != clocks.end()) {
        const auto [at, by] = *jumped->jump;
        table.warnings.push_back(
            {WarningKind::ClockJump, 0,
             u"the clock jumps %1 by %2 after %3, and the rows are taken to run on; %4"_s.arg(
                 by > 0 ? u"forward"_s : u"back"_s, quantityText(std::abs(by) / microsPerSecond, u"s"_s),
                 quantityText(at / microsPerSecond, u"s"_s),
                 std::abs(by) == microsPerHour
                     ? u"if that is summer time, --time-zone says so"_s
                     : u"split the file if it holds several runs, or give --device-column if it holds several devices"_s)});
    }
    if (std::ranges::any_of(clocks, &GroupClock::wasSorted))
        table.warnings.push_back(
            {WarningKind::UnsortedTimes, 0,
             u"the rows are out of order, so they were sorted by time; if they are of several devices, give --device-column"_s});
}

} // namespace

std::vector<Sampler> placeRowsInTime(RowTable& table, const LogOptions& options, bool isMonthFirst)
{
    if (!table.firstStamp)
        return countRows(table, options);
    Stamp::Kind kind = table.firstStamp->kind;
    std::vector<GroupClock> clocks;
    clocks.reserve(table.groups.size());
    for (RowGroup& group : table.groups)
        clocks.push_back({group.stamps.take()});
    if (kind == Stamp::Kind::EitherDate && settleDates(clocks, isMonthFirst))
        kind = Stamp::Kind::LocalClock;
    if (kind == Stamp::Kind::EitherDate)
        table.notes
            << u"Its date reads with the day first or the month first, so its place on the wall clock is unknown."_s;

    const double firstWritten = clocks.front().stamps.front();
    const double resolution = resolutionOf(clocks, *table.firstStamp);
    std::vector<Sampler> samplers(clocks.size());
    parallelFor(clocks.size(), [&](size_t index) {
        GroupClock& clock = clocks[index];
        if (kind == Stamp::Kind::TimeOfDay || kind == Stamp::Kind::WithinHour)
            unwrap(clock.stamps, kind == Stamp::Kind::TimeOfDay ? microsPerDay : microsPerHour, firstWritten);
        sortIfDisordered(clock, table.groups[index]);
        if (kind == Stamp::Kind::LocalClock)
            localToUtc(clock.stamps, options.timeZone);
        mendJumps(clock, table.groups[index],
                  kind != Stamp::Kind::Utc && kind != Stamp::Kind::Elapsed &&
                      (kind != Stamp::Kind::LocalClock || options.timeZone.isEmpty()));
        if (resolution >= microsPerSecond)
            spreadSharedStamps(clock.stamps, resolution);
        samplers[index].resumptions = findHoles(clock.stamps);
    });
    warnOfDisorder(table, clocks);

    double origin = std::ranges::min_element(clocks, {}, [](const GroupClock& clock) {
                        return clock.stamps.front();
                    })->stamps.front();
    // Elapsed times that begin near 0 are kept as they are, since the user's events count from there too.
    if (kind == Stamp::Kind::Elapsed && origin >= 0 && origin <= 10 * usualStep(clocks.front().stamps))
        origin = 0;
    parallelFor(clocks.size(), [&](size_t index) {
        Sampler& sampler = samplers[index];
        sampler.line = table.groups[index].line;
        sampler.timeBase.resolution = resolution / microsPerSecond;
        sampler.pausesAreHoles = true;
        setOrigin(sampler, kind, origin, options);
        for (double& time : clocks[index].stamps)
            time = (time - origin) / microsPerSecond;
        sampler.times = std::move(clocks[index].stamps);
    });
    return samplers;
}

} // namespace hws
