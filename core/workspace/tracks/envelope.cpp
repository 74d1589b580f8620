#include "core/workspace/tracks/envelope.h"

#include "core/model/parallel.h"
#include "core/workspace/charts/plot_geometry.h"
#include "core/workspace/tracks/same_times.h"
#include "core/workspace/tracks/total_power.h"

#include <cmath>
#include <numeric>

namespace hws {
namespace {

constexpr double noReading = std::numeric_limits<double>::quiet_NaN();

/// As std::partition, but without a branch, which noisy readings would mispredict half of the time.
template <typename Test>
size_t moveToFront(std::span<double> values, Test test)
{
    size_t count = 0;
    for (double& value : values) {
        const double own = std::exchange(value, values[count]);
        values[count] = own;
        count += size_t(test(own));
    }
    return count;
}

/// As median(), in a third of its time for thousands of values. There are some, and none is NaN.
double medianOfMany(std::span<double> values)
{
    constexpr size_t few = 16;
    constexpr int mostRounds = 40;
    const size_t middle = values.size() / 2;
    size_t first = 0;
    size_t end = values.size();
    for (int round = 0; round < mostRounds && end - first > few; ++round) {
        const std::span<double> rest = values.subspan(first, end - first);
        const auto [low, high] = std::minmax(rest.front(), rest.back());
        const double pivot = std::clamp(values[middle], low, high);
        const size_t below = moveToFront(rest, [pivot](double value) { return value < pivot; });
        if (middle < first + below)
            end = first + below;
        else if (below > 0)
            first += below;
        else if (first += moveToFront(rest, [pivot](double value) { return value == pivot; }); middle < first)
            first = end = middle;
    }
    std::ranges::nth_element(values.subspan(first, end - first), values.begin() + std::ptrdiff_t(middle));
    return values.size() % 2 == 1 ? values[middle]
                                  : std::midpoint(std::ranges::max(values.first(middle)), values[middle]);
}

double slowedShare(const Series& series, double state)
{
    return (series.masks[size_t(state)] & ~series.bits.harmless) != 0 ? 1 : 0;
}

/// Some neighbouring points of the grid, of all curves at once. Smaller blocks would wait longer for memory, as each
/// fetches every curve anew.
class EnvelopeBlock
{
public:
    EnvelopeBlock(double start, double step, size_t points, size_t curves)
        : m_start(start)
        , m_step(step)
        , m_means(points)
        , m_bounds(points, Range{INFINITY, -INFINITY})
        , m_edges(points + 1)
    {
        for (Values& means : m_means)
            means.reserve(curves);
    }

    /// Finds the samples of each point, for this curve and those after it that have the same times.
    void locate(const Curve& curve)
    {
        const Column& times = curve.sampler->times;
        const auto sampleAt = [&](double point) {
            return size_t(std::ranges::lower_bound(times, timeOf(point, curve)) - times.begin());
        };
        m_first = std::max<size_t>(sampleAt(-0.5), 1) - 1;
        m_times.resize(std::min(sampleAt(double(m_means.size()) - 0.5) + 1, times.size()) - m_first);
        m_values.resize(m_times.size());
        times.decode(m_first, m_times);
        size_t sample = 0;
        for (size_t point = 0; point < m_edges.size(); ++point) {
            const double edge = timeOf(double(point) - 0.5, curve);
            while (sample < m_times.size() && m_times[sample] < edge)
                ++sample;
            m_edges[point] = sample;
        }
        m_fillsAllPoints = std::ranges::adjacent_find(m_edges) == m_edges.end();
    }

    /// A curve's numbers lie three pointers away, and waiting for each in turn takes a third of the time.
    void fetchAhead(std::span<const Curve> next) const
    {
        if (next.size() < 4)
            return;
        const auto chunkOf = [this](const Curve& curve) {
            const auto& chunks = curve.series->values.chunks();
            return &chunks[std::min(m_first / Chunk::capacity, chunks.size() - 1)];
        };
        __builtin_prefetch(&next[3].series->values);
        __builtin_prefetch(chunkOf(next[2]));
        __builtin_prefetch(chunkOf(next[2]) + 1);
        if (const Chunk* chunk = chunkOf(next[1]); chunk->form() == Chunk::Form::Scaled)
            __builtin_prefetch(chunk->gapBits().data());
    }

    void add(const Curve& curve)
    {
        const Series& series = *curve.series;
        if (const std::optional<double> level = steadyValue(series.values)) {
            addSteady(series.isState() ? slowedShare(series, *level) : *level);
            return;
        }
        series.values.decode(m_first, m_values);
        if (series.isState()) {
            for (double& state : m_values)
                state = std::isnan(state) ? state : slowedShare(series, state);
        }
        for (size_t point = 0; point < m_means.size(); ++point) {
            const double mean = m_edges[point] < m_edges[point + 1] ? gather(point) : interpolate(point, curve);
            if (!std::isnan(mean))
                m_means[point].push_back(mean);
        }
    }

    double middle(size_t point, Middle kind)
    {
        Values& means = m_means[point];
        if (means.empty())
            return noReading;
        if (kind == Middle::SlowedCount)
            return double(std::ranges::count_if(means, [](double share) { return share > 0; }));
        return kind == Middle::Median ? medianOfMany(means)
                                      : std::accumulate(means.begin(), means.end(), 0.0) / double(means.size());
    }

    Range bounds(size_t point) const
    {
        return m_bounds[point].span() >= 0 ? m_bounds[point] : Range{noReading, noReading};
    }

private:
    double timeOf(double point, const Curve& curve) const { return m_start + point * m_step - curve.offset; }

    /// Clocks, memory and throttle reasons mostly stand still, and then need no decoding.
    std::optional<double> steadyValue(const Column& values) const
    {
        if (!m_fillsAllPoints)
            return std::nullopt;
        const double level = values.chunks()[m_first / Chunk::capacity].first();
        for (size_t chunk = m_first / Chunk::capacity; chunk * Chunk::capacity < m_first + m_values.size(); ++chunk) {
            if (const Chunk& own = values.chunks()[chunk]; own.hasGaps() || own.extremes() != Range{level, level})
                return std::nullopt;
        }
        return level;
    }

    void addSteady(double level)
    {
        for (size_t point = 0; point < m_means.size(); ++point) {
            m_means[point].push_back(level);
            m_bounds[point] = m_bounds[point].united({level, level});
        }
    }

    /// Widens the point's bounds by its samples, and returns their mean.
    double gather(size_t point)
    {
        const auto samples = std::span(m_values).subspan(m_edges[point], m_edges[point + 1] - m_edges[point]);
        auto [low, high] = m_bounds[point];
        double sum = 0;
        for (const double value : samples) {
            // In this order, both pass over a gap.
            low = std::min(low, value);
            high = std::max(high, value);
            sum += value;
        }
        m_bounds[point] = {low, high};
        if (!std::isnan(sum)) [[likely]]
            return sum / double(std::ssize(samples));
        sum = 0;
        for (const double value : samples)
            sum += std::isnan(value) ? 0 : value;
        const auto count = std::ranges::count_if(samples, [](double value) { return !std::isnan(value); });
        return count > 0 ? sum / double(count) : noReading;
    }

    /// A slower device has a line here, though no sample.
    double interpolate(size_t point, const Curve& curve)
    {
        const size_t next = m_edges[point];
        if (next == 0 || next == m_times.size() || curve.sampler->followsPause(m_first + next))
            return noReading;
        const double share = (timeOf(double(point), curve) - m_times[next - 1]) / (m_times[next] - m_times[next - 1]);
        const double value = std::lerp(m_values[next - 1], m_values[next], curve.series->isState() ? 0 : share);
        m_bounds[point] = m_bounds[point].united({value, value});
        return value;
    }

    double m_start;
    double m_step;
    std::vector<Values> m_means;
    std::vector<Range> m_bounds;
    /// The sample of the curve with which m_times and m_values begin.
    size_t m_first = 0;
    /// Into those: where the samples of each point begin, and where the last end.
    std::vector<size_t> m_edges;
    bool m_fillsAllPoints = false;
    Values m_times;
    Values m_values;
};

/// Values are rounded to seven digits of the largest, because they then pack well and no screen shows more.
Column toSevenDigits(Values values)
{
    double largest = 1e-3;
    for (const double value : values)
        largest = std::abs(value) > largest ? std::abs(value) : largest;
    const double scale = std::pow(10.0, std::max(0.0, 6 - std::floor(std::log10(largest))));
    for (double& value : values)
        value = std::rint(value * scale) / scale + 0.0;
    return values;
}

} // namespace

Curve envelopeOf(const std::vector<Curve>& curves, Middle middle)
{
    constexpr size_t mostCells = 3'000'000;
    constexpr size_t blockPoints = 300;
    size_t points = 2;
    for (const Curve& curve : curves)
        points = std::max(points, curve.sampler->times.size());
    points = std::min(points, std::clamp<size_t>(mostCells / curves.size(), 1000, 20'000));
    const Range extent = timeExtent({.curves = curves});
    const double step = extent.span() / double(points - 1);
    std::vector<char> hasOwnTimes(curves.size());
    parallelFor(curves.size(), [&](size_t curve) {
        hasOwnTimes[curve] = char(curve == 0 || !haveSameTimes(curves[curve - 1], curves[curve]));
    });
    std::array<Values, 4> columns;
    columns.fill(Values(points));
    parallelFor((points + blockPoints - 1) / blockPoints, [&](size_t index) {
        const size_t first = index * blockPoints;
        const size_t count = std::min(blockPoints, points - first);
        EnvelopeBlock block(extent.low + double(first) * step, step, count, curves.size());
        for (size_t curve = 0; curve < curves.size(); ++curve) {
            if (hasOwnTimes[curve])
                block.locate(curves[curve]);
            block.fetchAhead(std::span(curves).subspan(curve));
            block.add(curves[curve]);
        }
        for (size_t point = 0; point < count; ++point) {
            columns[0][first + point] = block.middle(point, middle);
            columns[1][first + point] = block.bounds(point).low;
            columns[2][first + point] = block.bounds(point).high;
            columns[3][first + point] = extent.low + double(first + point) * step;
        }
    });
    const Series& model = *curves.front().series;
    const bool counts = middle == Middle::SlowedCount;
    const QString average = middle == Middle::Mean ? u"_mean"_s : u"_median"_s;
    const std::array suffixes{counts ? u"_devices"_s : average, u"_minimum"_s, u"_maximum"_s};
    std::vector<Series> series(counts ? 1 : suffixes.size());
    for (size_t index = 0; index < series.size(); ++index)
        series[index] = {.group = model.group,
                         .metric = model.metric + suffixes[index],
                         .unit = counts ? QString() : model.valueUnit(),
                         .values = toSevenDigits(std::move(columns[index]))};
    return derivedCurve(toSevenDigits(std::move(columns[3])).decoded(), std::move(series));
}

} // namespace hws
