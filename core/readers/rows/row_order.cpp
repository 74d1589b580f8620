#include "core/readers/rows/row_order.h"

#include "core/readers/rows/local_time.h"

#include <cmath>
#include <numeric>

namespace hws {
namespace {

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

/// Each of `ends` is that of a stretch of rows whose time runs forward.
bool stretchesOverlap(const Values& stamps, const CellColumn& readings, const std::vector<size_t>& ends)
{
    std::vector<Range> covered;
    size_t row = 0;
    for (const size_t end : ends) {
        std::optional<Range> range;
        for (; row < std::min(end, readings.size()); ++row) {
            if (const Range at{stamps[row], stamps[row]}; !std::isnan(readings[row]))
                range = range.value_or(at).united(at);
        }
        if (range)
            covered.push_back(*range);
    }
    std::ranges::sort(covered, {}, &Range::low);
    return std::ranges::adjacent_find(covered, [](Range one, Range next) { return next.low < one.high; }) !=
           covered.end();
}

QString jumpText(GroupClock::Jump jump)
{
    return u"the clock jumps %1 by %2 after %3, and the rows are taken to run on"_s.arg(
        jump.by > 0 ? u"forward"_s : u"back"_s, quantityText(std::abs(jump.by) / microsPerSecond, u"s"_s),
        quantityText(jump.after / microsPerSecond, u"s"_s));
}

} // namespace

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

void undoSummerTime(GroupClock& clock)
{
    Values& stamps = clock.stamps;
    const double usual = usualStep(stamps);
    const double tolerance = std::clamp(2 * usual, 2 * microsPerSecond, microsPerHour / 4);
    double added = 0;
    for (size_t row = 1; row < stamps.size(); ++row) {
        const double before = stamps[row - 1] - added;
        const double excess = stamps[row] - before - usual;
        const double jump = std::copysign(microsPerHour, excess);
        if (std::abs(excess - jump) <= tolerance && stamps[row] - jump >= before &&
            clocksChangeWithin({before, stamps[row] - jump}, jump > 0)) {
            clock.summerHour = clock.summerHour.value_or(GroupClock::Jump{stamps[row - 1] - stamps.front(), jump});
            added -= jump;
        }
        stamps[row] += added;
    }
}

void mendStepsBack(GroupClock& clock, RowGroup& group, const std::vector<size_t>& meters)
{
    Values& stamps = clock.stamps;
    if (std::ranges::is_sorted(stamps))
        return;
    const double usual = usualStep(stamps);
    std::vector<size_t> ends;
    for (size_t row = 1; row <= stamps.size(); ++row) {
        if (row == stamps.size() || stamps[row] - stamps[row - 1] < -2.5 * usual)
            ends.push_back(row);
    }
    const auto overlaps = [&](size_t field) { return stretchesOverlap(stamps, group.columns[field], ends); };
    const bool runsOn =
        meters.empty() ? stretchesOverlap(stamps, CellColumn(stamps), ends) : std::ranges::any_of(meters, overlaps);
    for (size_t stretch = 1; runsOn && stretch < ends.size(); ++stretch) {
        const size_t first = ends[stretch - 1];
        const double added = stamps[first - 1] + usual - stamps[first];
        const GroupClock::Jump jump{stamps[first - 1] - stamps.front(), clock.stepsBack - added};
        if (!clock.stepBack || jump.by < clock.stepBack->by)
            clock.stepBack = jump;
        clock.stepsBack = added;
        for (size_t row = first; row < ends[stretch]; ++row)
            stamps[row] += added;
    }
    if (!std::ranges::is_sorted(stamps)) {
        sortRows(clock, group, false);
        clock.wasSorted = true;
    }
}

void reportDisorder(RowTable& table, const std::vector<GroupClock>& clocks)
{
    constexpr double mostGuessedShare = 0.05;
    const auto summer =
        std::ranges::find_if(clocks, [](const GroupClock& clock) { return clock.summerHour.has_value(); });
    if (summer != clocks.end())
        table.warnings.push_back({WarningKind::ClockJump, 0,
                                  jumpText(*summer->summerHour) + u"; if that is summer time, --time-zone says so"_s});
    if (const GroupClock& worst = *std::ranges::max_element(clocks, {}, &GroupClock::stepsBack); worst.stepBack) {
        const Warning warning{
            WarningKind::ClockJump, 0,
            jumpText(*worst.stepBack) +
                u"; split the file if it holds several runs, or give --device-column if it holds several devices"_s};
        if (worst.stepsBack > mostGuessedShare * (worst.stamps.back() - worst.stamps.front()))
            table.doubt(Quantity::Time, warning);
        else
            table.warnings.push_back(warning);
    }
    if (std::ranges::any_of(clocks, &GroupClock::wasSorted))
        table.warnings.push_back(
            {WarningKind::UnsortedTimes, 0,
             u"the rows are out of order, so they were sorted by time; if they are of several devices, give --device-column"_s});
}

} // namespace hws
