#include "core/workspace/charts/plot_geometry.h"

#include <array>
#include <cmath>
#include <limits>

namespace hws {
namespace {

/// The samples inside `time` and one more on each side, as [first, end).
std::pair<size_t, size_t> samplesAround(const Curve& curve, Range time)
{
    const Column& times = curve.sampler->times;
    const auto first = static_cast<size_t>(std::ranges::lower_bound(times, time.low - curve.offset) - times.begin());
    const auto end = static_cast<size_t>(std::ranges::upper_bound(times, time.high - curve.offset) - times.begin());
    return {first > 0 ? first - 1 : 0, std::min(end + 1, times.size())};
}

/// Gathers samples, in time order, into the points that are drawn for each pixel column.
class PixelReduction
{
public:
    PixelReduction(const Curve& curve, Range time, int columns)
        : m_curve(curve)
        , m_columnsPerSecond(std::max(columns, 1) / widened(time).span())
        , m_left(time.low - curve.offset)
    {
    }

    void addSamples(size_t first, size_t end)
    {
        const Sampler& sampler = *m_curve.sampler;
        const bool hasPauses = !sampler.resumptions.empty();
        forEachSample(sampler.times, m_curve.series->values, first, end, [&](size_t sample, double time, double value) {
            m_isBroken |= std::isnan(value) || (hasPauses && sampler.followsPause(sample));
            if (!std::isnan(value))
                add({sample, time, value});
        });
    }

    /// Without decoding it, where it is narrower than a pixel. Its extremes then stand in its middle.
    bool addWholeChunk(size_t index)
    {
        const Chunk& times = m_curve.sampler->times.chunks()[index];
        const Chunk& values = m_curve.series->values.chunks()[index];
        const size_t first = index * Chunk::capacity;
        const Range extremes = values.extremes();
        if ((times.last() - times.first()) * m_columnsPerSecond > 1)
            return false;
        m_isBroken |= extremes.span() < 0 || m_curve.sampler->followsPause(first);
        if (extremes.span() < 0)
            return true;
        const double middle = (times.first() + times.last()) / 2;
        const bool falls = values.last() < values.first();
        add({first, times.first(), std::isnan(values.first()) ? extremes.low : values.first()});
        add({first + 4, middle, falls ? extremes.high : extremes.low});
        add({first + 8, middle, falls ? extremes.low : extremes.high});
        add({first + times.size() - 1, times.last(), std::isnan(values.last()) ? extremes.high : values.last()});
        return true;
    }

    std::vector<QList<QPointF>> take()
    {
        closeColumn();
        return std::move(m_lines);
    }

private:
    struct Sample {
        size_t index = 0;
        double time = 0;
        double value = 0;
    };

    void add(const Sample& sample)
    {
        const double position = (sample.time - m_left) * m_columnsPerSecond;
        // A gap inside one column cannot be seen, and honouring it could make a line of every other sample.
        if (position >= m_columnEnd) {
            closeColumn();
            if (m_isBroken)
                m_lines.emplace_back();
            m_columnEnd = std::floor(position) + 1;
            m_lowest = m_highest = sample;
        }
        m_isBroken = false;
        if (sample.value < m_lowest.value)
            m_lowest = sample;
        if (sample.value > m_highest.value)
            m_highest = sample;
        m_drawn[std::min(m_count++, m_drawn.size() - 1)] = sample;
    }

    void closeColumn()
    {
        const size_t count = std::min(std::exchange(m_count, 0), m_drawn.size());
        // Up to four samples are drawn as they are.
        if (count > 0 && m_drawn[count - 1].index - m_drawn[0].index >= m_drawn.size()) {
            const bool risesLater = m_lowest.index < m_highest.index;
            m_drawn = {m_drawn[0], risesLater ? m_lowest : m_highest, risesLater ? m_highest : m_lowest,
                       m_drawn[count - 1]};
            draw(m_drawn.size());
        } else {
            draw(count);
        }
    }

    void draw(size_t count)
    {
        for (size_t each = 0; each < count; ++each) {
            if (each == 0 || m_drawn[each].index != m_drawn[each - 1].index)
                m_lines.back().append({m_drawn[each].time + m_curve.offset, m_drawn[each].value});
        }
    }

    const Curve& m_curve;
    double m_columnsPerSecond;
    double m_left;
    std::vector<QList<QPointF>> m_lines;
    bool m_isBroken = true;
    double m_columnEnd = -std::numeric_limits<double>::infinity();
    size_t m_count = 0;
    std::array<Sample, 4> m_drawn;
    Sample m_lowest;
    Sample m_highest;
};

/// Steps over the chunks from `sample` on that only repeat the sample before it.
size_t endOfSameChunks(const Curve& curve, size_t sample, size_t first, size_t end)
{
    const std::span<const Chunk> chunks = curve.series->values.chunks();
    const std::vector<size_t>& pauses = curve.sampler->resumptions;
    if (sample == first || sample % Chunk::capacity != 0)
        return sample;
    if (const auto pause = std::ranges::lower_bound(pauses, sample); pause != pauses.end())
        end = std::min(end, *pause);
    size_t chunk = sample / Chunk::capacity;
    while ((chunk + 1) * Chunk::capacity <= end && chunks[chunk].form() == Chunk::Form::Constant &&
           chunks[chunk].first() == chunks[chunk - 1].last())
        ++chunk;
    return std::max(sample, chunk * Chunk::capacity - 1);
}

} // namespace

std::vector<QList<QPointF>> reduceToPixels(const Curve& curve, Range time, int columns)
{
    constexpr size_t mostAlwaysDecoded = 100'000;
    const auto [first, end] = samplesAround(curve, time);
    PixelReduction reduction(curve, time, columns);
    for (size_t start = first, stop = 0; start < end; start = stop) {
        stop = std::min(end, (start / Chunk::capacity + 1) * Chunk::capacity);
        if (end - first <= mostAlwaysDecoded || stop - start < Chunk::capacity ||
            !reduction.addWholeChunk(start / Chunk::capacity))
            reduction.addSamples(start, stop);
    }
    return reduction.take();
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
    const Column& times = curve.sampler->times;
    const Column& values = curve.series->values;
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
    return series.valueUnit().isEmpty() ? readingText(value) : readingText(value) + u' ' + series.unit;
}

std::vector<StateStretch> stateStretches(const Curve& curve, Range time)
{
    const Column::Window times(curve.sampler->times);
    const Column::Window values(curve.series->values);
    const auto [first, end] = samplesAround(curve, time);
    std::vector<StateStretch> stretches;
    for (size_t sample = first; sample < end; ++sample) {
        sample = endOfSameChunks(curve, sample, first, end);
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
        for (const Event& event : curve.sampler->events) {
            if (event.role == EventRole::User || plot.showsSamplerEvents)
                marks.push_back({event.time + curve.offset, event.name, curve.eventColor});
        }
    }
    std::ranges::stable_sort(marks, {}, &EventMark::time);
    return marks;
}

} // namespace hws
