#include "core/readers/rows/row_times.h"

#include "core/model/parallel.h"
#include "core/readers/rows/local_time.h"
#include "core/readers/rows/row_order.h"

#include <QRegularExpression>

#include <atomic>
#include <cmath>

namespace hws {
namespace {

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

/// In microseconds: a minute, a second, a millisecond or one.
double resolutionOf(const std::vector<GroupClock>& clocks, const Stamp& first)
{
    constexpr size_t stampsToStudy = 10'000;
    for (const double resolution :
         {first.hasSeconds ? microsPerSecond : 60 * microsPerSecond, microsPerSecond, 1000.0}) {
        const auto isMultiple = [&](double stamp) { return qint64(stamp) % qint64(resolution) == 0; };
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

/// Rows that share a stamp are spread over its last digit. Rounding to a few digits, as in 1.78032e+09, is coarser.
bool isTooCoarse(const Values& stamps, double resolution)
{
    constexpr size_t fewestRows = 4;
    constexpr double fewestSteps = 20;
    const double step = usualStep(stamps);
    if (stamps.size() < fewestRows || step == 0)
        return stamps.size() >= fewestRows && stamps.front() == stamps.back();
    const double steps = (stamps.back() - stamps.front()) / step;
    const auto isFine = [&](double before, double after) {
        return after > before && after - before <= 1.5 * resolution;
    };
    return steps < fewestSteps && fewestRows * (steps + 1) < double(stamps.size()) &&
           std::ranges::adjacent_find(stamps, isFine) == stamps.end();
}

/// A step among others as long is no hole: the log has merely slowed down. `holes` are those that are known already.
std::vector<size_t> findHoles(const Values& stamps, std::vector<size_t> holes)
{
    constexpr double timesLonger = 5;
    const double least = longestStepWithoutHole(usualStep(stamps));
    const auto stepTo = [&](size_t row) {
        return row > 0 && row < stamps.size() ? stamps[row] - stamps[row - 1] : std::numeric_limits<double>::infinity();
    };
    // Where the pace changes, the three steps on one side are like it.
    const auto isPaceFrom = [&](size_t first, double step) {
        const auto [shortest, longest] = std::minmax({stepTo(first), stepTo(first + 1), stepTo(first + 2)});
        return step < 2 * shortest && longest < 2 * shortest;
    };
    for (size_t row = 1; row < stamps.size(); ++row) {
        const double step = stamps[row] - stamps[row - 1];
        if (step > least && step > timesLonger * std::min(stepTo(row - 1), stepTo(row + 1)) &&
            !(row > 3 && isPaceFrom(row - 3, step)) && !isPaceFrom(row + 1, step))
            holes.push_back(row);
    }
    std::ranges::sort(holes);
    holes.erase(std::ranges::unique(holes).begin(), holes.end());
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

/// `date` writes in the user's language, unless it is told otherwise.
QString adviceWithoutStamps(const RowTable& table)
{
    static const QRegularExpression dateLine(uR"(^.{0,40}\b\d\d?[:時时]\d\d[:分]\d\d(?!\d).{0,20}$)"_s,
                                             QRegularExpression::MultilineOption);
    QRegularExpressionMatchIterator dates = dateLine.globalMatch(QString::fromUtf8(table.otherLines));
    const QString first = dates.hasNext() ? dates.next().captured().trimmed() : QString();
    if (!dates.hasNext())
        return u"give --interval SECONDS"_s;
    return u"dates such as \"%1\" cannot be read, so write them with date -Ins, or give --interval SECONDS"_s.arg(
        first);
}

std::vector<Sampler> countRows(RowTable& table, const LogOptions& options)
{
    if (!options.interval)
        table.warnings.push_back(
            {WarningKind::NoTime, 0,
             u"the log has no time stamps, so its axis counts samples, and only a counter can give its energy; "_s +
                 adviceWithoutStamps(table)});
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
    expectLostRows(samplers, table.losses, table.rowCount, std::nullopt);
    return samplers;
}

/// Puts the stamps of each group in order and in UTC, and gives its sampler the holes and the resolution.
void mendClocks(std::vector<GroupClock>& clocks, RowTable& table, Stamp::Kind kind, const LogOptions& options,
                std::vector<Sampler>& samplers)
{
    const double firstWritten = clocks.front().stamps.front();
    const double resolution = resolutionOf(clocks, *table.firstStamp);
    const std::vector<size_t> meters = possibleMeters(table.fields, options);
    std::atomic<bool> areTooCoarse = false;
    parallelFor(clocks.size(), [&](size_t index) {
        GroupClock& clock = clocks[index];
        Sampler& sampler = samplers[index];
        if (kind == Stamp::Kind::TimeOfDay || kind == Stamp::Kind::WithinHour)
            unwrap(clock.stamps, kind == Stamp::Kind::TimeOfDay ? microsPerDay : microsPerHour, firstWritten);
        sortIfDisordered(clock, table.groups[index]);
        if (kind == Stamp::Kind::LocalClock && options.timeZone.isEmpty())
            undoSummerTime(clock);
        else if (kind == Stamp::Kind::LocalClock)
            localToUtc(clock.stamps, options.timeZone);
        mendStepsBack(clock, table.groups[index], meters);
        if (isTooCoarse(clock.stamps, resolution))
            areTooCoarse = true;
        if (resolution >= microsPerSecond)
            spreadSharedStamps(clock.stamps, resolution);
        sampler.resumptions = findHoles(clock.stamps, clock.wasSorted ? std::vector<size_t>() : sampler.resumptions);
        sampler.timeBase.resolution = resolution / microsPerSecond;
    });
    reportDisorder(table, clocks);
    if (areTooCoarse)
        table.doubt(Quantity::Time,
                    {WarningKind::StartTime, 0,
                     u"so many rows share a stamp that the duration is unknown; write the stamps with more digits"_s});
}

} // namespace

double longestStepWithoutHole(double usualMicros)
{
    constexpr double manyIntervals = 10;
    // A driver stalls for a second or so while a program starts.
    constexpr double shortestHole = 2 * microsPerSecond;
    return std::max(manyIntervals * usualMicros, shortestHole);
}

std::vector<Sampler> placeRowsInTime(RowTable& table, const LogOptions& options, bool isMonthFirst)
{
    if (!table.firstStamp)
        return countRows(table, options);
    Stamp::Kind kind = table.firstStamp->kind;
    std::vector<GroupClock> clocks;
    clocks.reserve(table.groups.size());
    for (RowGroup& group : table.groups)
        clocks.push_back({group.stamps.take()});

    // The stamps of lost rows are as written, so they are held against the others before those are mended.
    Values afterLosses;
    for (const LostRows& loss : table.losses) {
        if (loss.nextStamp)
            afterLosses.push_back(*loss.nextStamp);
    }
    std::ranges::sort(afterLosses);
    Range written{clocks.front().stamps.front(), clocks.front().stamps.back()};
    std::vector<Sampler> samplers;
    for (const GroupClock& clock : clocks) {
        written = {std::min(written.low, clock.stamps.front()), std::max(written.high, clock.stamps.back())};
        samplers.push_back({.resumptions = rowsAfterLosses(clock.stamps, afterLosses)});
    }

    if (kind == Stamp::Kind::EitherDate && settleDates(clocks, isMonthFirst))
        kind = Stamp::Kind::LocalClock;
    if (kind == Stamp::Kind::EitherDate)
        table.notes
            << u"Its date reads with the day first or the month first, so its place on the wall clock is unknown."_s;
    mendClocks(clocks, table, kind, options, samplers);

    double origin = std::ranges::min_element(clocks, {}, [](const GroupClock& clock) {
                        return clock.stamps.front();
                    })->stamps.front();
    // Elapsed times that begin near 0 are kept as they are, since the user's events count from there too.
    if (kind == Stamp::Kind::Elapsed && origin >= 0 && origin <= 10 * usualStep(clocks.front().stamps))
        origin = 0;
    parallelFor(clocks.size(), [&](size_t index) {
        Sampler& sampler = samplers[index];
        sampler.line = table.groups[index].line;
        sampler.pausesAreHoles = true;
        setOrigin(sampler, kind, origin, options);
        for (double& time : clocks[index].stamps)
            time = (time - origin) / microsPerSecond;
        sampler.times = std::move(clocks[index].stamps);
    });
    expectLostRows(samplers, table.losses, table.rowCount, written);
    return samplers;
}

} // namespace hws
