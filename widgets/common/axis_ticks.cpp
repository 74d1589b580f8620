#include "widgets/common/axis_ticks.h"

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

/// Labels each tick with (value - offset) / 10^exponent, and returns the length of the longest label.
qsizetype labelTicks(AxisTicks& axis, double step, double offset, int exponent)
{
    const int decimals = std::max(0, exponent - decadeOf(step));
    qsizetype longest = 0;
    for (AxisTicks::Tick& tick : axis.ticks) {
        // Adding 0 turns -0 into 0.
        const double steps = std::round((tick.value - offset) / step) + 0.0;
        tick.label = QString::number(steps * step / std::pow(10.0, exponent), 'f', decimals);
        longest = std::max(longest, tick.label.size());
    }
    QStringList parts;
    if (exponent != 0)
        parts << u"×1e%1"_s.arg(exponent);
    if (offset != 0)
        parts << (offset > 0 ? u"+"_s : QString()) + QString::number(offset, 'g', 15);
    axis.note = parts.join(u' ');
    return longest;
}

int engineeringExponent(double magnitude)
{
    return 3 * static_cast<int>(std::floor(decadeOf(magnitude) / 3.0));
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
    // One tick gives no scale, so a short axis gets more than it asked for. Five steps always have room for two.
    most = std::max(most, 2);
    while (most < 5 && !hasTwoTicks(stepFor(most)))
        ++most;
    const double step = stepFor(most);
    const double first = std::ceil((range.low / step) - 1e-9);
    for (int index = 0; index <= most && (first + index) * step <= range.high + (step * 1e-9); ++index)
        axis.ticks.push_back({(first + index) * step, {}});

    const double magnitude = std::max(std::abs(range.low), std::abs(range.high));
    if (labelTicks(axis, step, 0, 0) <= longestLabel ||
        labelTicks(axis, step, 0, engineeringExponent(magnitude)) <= longestLabel)
        return axis;

    const double unit = std::pow(10.0, decadeOf(range.span()) + 1);
    const double offset = std::floor(range.low / unit) * unit;
    if (labelTicks(axis, step, offset, 0) > longestLabel)
        labelTicks(axis, step, offset, engineeringExponent(range.span()));
    return axis;
}

} // namespace hws
