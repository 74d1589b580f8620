#include "core/workspace/charts/axis_ticks.h"

#include "core/model/text.h"

#include <cmath>

namespace hws {
namespace {

int decadeOf(double value)
{
    return static_cast<int>(std::floor(std::log10(value) + 1e-9));
}

double roundStep(double least)
{
    const double decade = std::pow(10.0, decadeOf(least));
    for (const double factor : {1.0, 2.0, 5.0}) {
        if (factor * decade >= least * (1 - 1e-9))
            return factor * decade;
    }
    return 10 * decade;
}

/// "2,500", "1.5G" or "2e-06". `largest` is the size of the largest on the axis.
QString tickLabel(double value, double step, double largest, bool mustBeShort)
{
    if (value == 0)
        return u"0"_s;
    if (largest >= 1e18 || largest < 1e-5)
        return QString::number(value, 'g', 12);
    const double leastWithPrefix = mustBeShort ? 1e3 : 1e5;
    const int power = largest < leastWithPrefix || step < 100 ? 0 : decadeOf(largest) / 3;
    const double scale = std::pow(1000.0, power);
    return fixedNumber(value / scale, std::max(0, -decadeOf(step / scale))) + u" kMGTP"_s.mid(power, 1).trimmed();
}

/// Labels each tick with its value less the offset, and returns the length of the longest label.
qsizetype labelTicks(AxisTicks& axis, Range range, double step, double offset)
{
    const double largest = std::max(std::abs(range.low - offset), std::abs(range.high - offset));
    qsizetype longest = 0;
    for (AxisTicks::Tick& tick : axis.ticks) {
        tick.label = tickLabel(std::round((tick.value - offset) / step) * step, step, largest, offset != 0);
        longest = std::max(longest, tick.label.size());
    }
    axis.note = offset == 0 ? QString() : QString::number(offset, 'g', 15);
    if (offset > 0)
        axis.note.prepend(u'+');
    return longest;
}

} // namespace

AxisTicks axisTicks(Range range, int most, int longestLabel, double smallestStep)
{
    AxisTicks axis;
    if (!std::isnormal(range.span()) || range.span() < 0)
        return axis;
    const auto stepFor = [&](int count) { return roundStep(std::max(range.span() / count, smallestStep)); };
    const auto hasTwoTicks = [range](double step) {
        return std::floor(range.high / step) > std::ceil(range.low / step);
    };
    // A single tick shows no scale, so a short axis gets more ticks than it asked for. Five steps always give at least
    // two.
    most = std::max(most, 2);
    while (most < 5 && !hasTwoTicks(stepFor(most)))
        ++most;
    const double step = stepFor(most);
    const double first = std::ceil((range.low / step) - 1e-9);
    for (int index = 0; index <= most && (first + index) * step <= range.high + (step * 1e-9); ++index)
        axis.ticks.push_back({(first + index) * step, {}});

    if (labelTicks(axis, range, step, 0) > longestLabel) {
        const double unit = std::pow(10.0, decadeOf(range.span()) + 1);
        labelTicks(axis, range, step, std::trunc(range.low / unit) * unit);
    }
    return axis;
}

} // namespace hws
