#include "core/workspace/plot_geometry.h"

#include <array>
#include <cmath>

namespace hws {
namespace {

/// The samples inside `time` and one more on each side, as [first, end).
std::pair<size_t, size_t> samplesAround(const Curve& curve, Range time)
{
    const Values& times = curve.sampler->times;
    const auto first = static_cast<size_t>(std::ranges::lower_bound(times, time.low - curve.offset) - times.begin());
    const auto end = static_cast<size_t>(std::ranges::upper_bound(times, time.high - curve.offset) - times.begin());
    return {first > 0 ? first - 1 : 0, std::min(end + 1, times.size())};
}

/// The samples of one pixel column that are drawn.
struct PixelColumn {
    size_t first = 0;
    size_t lowest = 0;
    size_t highest = 0;
    size_t last = 0;
    double index = 0;

    void add(const Values& values, size_t sample)
    {
        lowest = values[sample] < values[lowest] ? sample : lowest;
        highest = values[sample] > values[highest] ? sample : highest;
        last = sample;
    }

    void appendTo(QList<QPointF>& line, const Curve& curve) const
    {
        // Up to four samples are drawn as they are.
        const bool isSparse = last - first < 4;
        const std::array samples = isSparse
                                       ? std::array{first, std::min(first + 1, last), std::min(first + 2, last), last}
                                       : std::array{first, std::min(lowest, highest), std::max(lowest, highest), last};
        for (size_t each = 0; each < samples.size(); ++each) {
            const size_t sample = samples[each];
            if ((each == 0 || sample != samples[each - 1]) && !std::isnan(curve.series->values[sample]))
                line.append({curve.sampler->times[sample] + curve.offset, curve.series->values[sample]});
        }
    }
};

} // namespace

std::vector<QList<QPointF>> reduceToPixels(const Curve& curve, Range time, int columns)
{
    const Values& times = curve.sampler->times;
    const Values& values = curve.series->values;
    const auto [first, end] = samplesAround(curve, time);
    const double columnsPerSecond = std::max(columns, 1) / widened(time).span();
    const double left = time.low - curve.offset;

    std::vector<QList<QPointF>> lines;
    std::optional<PixelColumn> column;
    bool isBroken = true;
    for (size_t sample = first; sample < end; ++sample) {
        isBroken |= std::isnan(values[sample]) || curve.sampler->followsPause(sample);
        if (std::isnan(values[sample]))
            continue;
        const double position = (times[sample] - left) * columnsPerSecond;
        // A gap inside one column cannot be seen, and honouring it could make a line of every other sample.
        if (column && position < column->index + 1) {
            column->add(values, sample);
        } else {
            if (column)
                column->appendTo(lines.back(), curve);
            if (isBroken)
                lines.emplace_back();
            column = PixelColumn{sample, sample, sample, sample, std::floor(position)};
        }
        isBroken = false;
    }
    if (column)
        column->appendTo(lines.back(), curve);
    return lines;
}

Range timeExtent(const Plot& plot)
{
    std::optional<Range> extent;
    for (const Curve& curve : plot.curves) {
        if (const std::optional<Range> range = curve.sampler->sampledRange())
            extent = extent.value_or(range->shifted(curve.offset)).united(range->shifted(curve.offset));
    }
    return widened(extent.value_or(Range{0, 1}));
}

Range widened(Range range)
{
    const double size = std::max(std::abs(range.low), std::abs(range.high));
    if (range.span() > size * 1e-12)
        return range;
    const double margin = size > 0 ? size * 0.05 : 1;
    return {range.low - margin, range.high + margin};
}

std::optional<size_t> nearestSample(const Curve& curve, double time)
{
    const Values& times = curve.sampler->times;
    const Values& values = curve.series->values;
    const double own = time - curve.offset;
    if (times.empty() || (times.front() < times.back() && (own < times.front() || own > times.back())))
        return std::nullopt;
    auto after = static_cast<size_t>(std::ranges::lower_bound(times, own) - times.begin());
    size_t pastBefore = after;
    while (after < times.size() && std::isnan(values[after]))
        ++after;
    while (pastBefore > 0 && std::isnan(values[pastBefore - 1]))
        --pastBefore;
    if (pastBefore > 0 && (after == times.size() || own - times[pastBefore - 1] < times[after] - own))
        return pastBefore - 1;
    return after < times.size() ? std::optional(after) : std::nullopt;
}

QString sampleText(const Series& series, size_t sample)
{
    const double value = series.values[sample];
    if (std::isnan(value))
        return dash();
    if (series.isState())
        return series.states[static_cast<qsizetype>(value)];
    if (series.kind == Series::Kind::Boolean)
        return value != 0 ? u"true"_s : u"false"_s;
    return series.valueUnit().isEmpty() ? exactNumber(value) : exactNumber(value) + u' ' + series.unit;
}

std::vector<StateStretch> stateStretches(const Curve& curve, Range time)
{
    const Values& times = curve.sampler->times;
    const Values& values = curve.series->values;
    const auto [first, end] = samplesAround(curve, time);
    std::vector<StateStretch> stretches;
    for (size_t sample = first; sample < end; ++sample) {
        if (std::isnan(values[sample]))
            continue;
        const bool reachesNext = sample + 1 < times.size() && !curve.sampler->followsPause(sample + 1);
        const Range lasts = Range{times[sample], times[reachesNext ? sample + 1 : sample]}.shifted(curve.offset);
        if (sample > first && values[sample] == values[sample - 1] && !curve.sampler->followsPause(sample))
            stretches.back().time.high = lasts.high;
        else
            stretches.push_back({lasts, static_cast<int>(values[sample])});
    }
    std::erase_if(stretches,
                  [&](const StateStretch& each) { return each.time.high < time.low || each.time.low > time.high; });
    return stretches;
}

std::vector<EventMark> eventMarks(const Plot& plot)
{
    std::vector<EventMark> marks;
    std::set<const Sampler*> seen;
    for (const Curve& curve : plot.curves) {
        if (!curve.showEvents || !seen.insert(curve.sampler).second)
            continue;
        for (const Event& event : curve.sampler->events)
            marks.push_back({event.time + curve.offset, event.name, curve.eventColor, event.role == EventRole::User});
    }
    std::ranges::stable_sort(marks, {}, &EventMark::time);
    return marks;
}

} // namespace hws
