#include "core/workspace/tracks/envelope.h"

#include "core/analysis/statistics/median.h"
#include "core/model/parallel.h"
#include "core/workspace/charts/plot_geometry.h"
#include "core/workspace/tracks/total_power.h"

#include <cmath>
#include <numeric>

namespace hws {
namespace {

constexpr double noReading = std::numeric_limits<double>::quiet_NaN();

/// Some neighbouring points of the grid. A block of all curves at once is small enough to stay in the cache.
class EnvelopeBlock
{
public:
    EnvelopeBlock(double start, double step, size_t points, size_t curves)
        : m_start(start)
        , m_step(step)
        , m_means(points)
        , m_bounds(points, Range{INFINITY, -INFINITY})
    {
        for (Values& means : m_means)
            means.reserve(curves);
    }

    void add(const Curve& curve)
    {
        const Column& times = curve.sampler->times;
        const auto sampleAt = [&](double point) {
            return size_t(std::ranges::lower_bound(times, m_start + point * m_step - curve.offset) - times.begin());
        };
        const size_t first = std::max<size_t>(sampleAt(-0.5), 1) - 1;
        const size_t count = std::min(sampleAt(double(m_means.size()) - 0.5) + 1, times.size()) - first;
        m_times.resize(count);
        m_values.resize(count);
        times.decode(first, m_times);
        curve.series->values.decode(first, m_values);
        const Series& series = *curve.series;
        if (series.isState()) {
            for (double& state : m_values)
                state = std::isnan(state) ? state : double((series.masks[size_t(state)] & ~series.bits.harmless) != 0);
        }
        gather(curve, first);
    }

    double middle(size_t point, Middle kind)
    {
        Values& means = m_means[point];
        if (means.empty())
            return noReading;
        if (kind == Middle::SlowedCount)
            return double(std::ranges::count_if(means, [](double share) { return share > 0; }));
        return kind == Middle::Median ? median(std::move(means))
                                      : std::accumulate(means.begin(), means.end(), 0.0) / double(means.size());
    }

    Range bounds(size_t point) const
    {
        return m_bounds[point].span() >= 0 ? m_bounds[point] : Range{noReading, noReading};
    }

private:
    void gather(const Curve& curve, size_t first)
    {
        const auto edge = [&](double point) { return m_start + point * m_step - curve.offset; };
        auto sample = size_t(std::ranges::lower_bound(m_times, edge(-0.5)) - m_times.begin());
        for (size_t point = 0; point < m_means.size(); ++point) {
            const double end = edge(double(point) + 0.5);
            Range bounds = m_bounds[point];
            double sum = 0;
            int count = 0;
            const size_t before = sample;
            for (; sample < m_times.size() && m_times[sample] < end; ++sample) {
                if (const double value = m_values[sample]; !std::isnan(value)) {
                    bounds = bounds.united({value, value});
                    sum += value;
                    ++count;
                }
            }
            // A slower device has a line here, though no sample.
            if (sample == before && sample > 0 && sample < m_times.size() &&
                !curve.sampler->followsPause(first + sample)) {
                const double share =
                    (edge(double(point)) - m_times[sample - 1]) / (m_times[sample] - m_times[sample - 1]);
                sum = std::lerp(m_values[sample - 1], m_values[sample], curve.series->isState() ? 0 : share);
                count = std::isnan(sum) ? 0 : 1;
                bounds = bounds.united({sum, sum});
            }
            m_bounds[point] = bounds;
            if (count > 0)
                m_means[point].push_back(sum / count);
        }
    }

    double m_start;
    double m_step;
    std::vector<Values> m_means;
    std::vector<Range> m_bounds;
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
    constexpr size_t blockPoints = 128;
    size_t points = 2;
    for (const Curve& curve : curves)
        points = std::max(points, curve.sampler->times.size());
    points = std::min(points, std::clamp<size_t>(mostCells / curves.size(), 1000, 20'000));
    const Range extent = timeExtent({.curves = curves});
    const double step = extent.span() / double(points - 1);
    std::array<Values, 4> columns;
    columns.fill(Values(points));
    parallelFor((points + blockPoints - 1) / blockPoints, [&](size_t index) {
        const size_t first = index * blockPoints;
        const size_t count = std::min(blockPoints, points - first);
        EnvelopeBlock block(extent.low + double(first) * step, step, count, curves.size());
        for (const Curve& curve : curves)
            block.add(curve);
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
