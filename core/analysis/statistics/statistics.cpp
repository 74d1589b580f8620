#include "core/analysis/statistics/statistics.h"

#include <cmath>
#include <limits>

namespace hws {
namespace {

constexpr double endless = std::numeric_limits<double>::infinity();

/// What lies under the line, step by step.
struct LineSums {
    Range extremes{endless, -endless};
    double area = 0;
    double seconds = 0;

    void addStep(double from, double to, double span)
    {
        area += (from + to) / 2 * span;
        seconds += span;
    }
};

/// Comparisons with NaN are false, so a gap changes neither extreme.
void widen(Range& range, double value)
{
    range.low = value < range.low ? value : range.low;
    range.high = value > range.high ? value : range.high;
}

/// The step that leads to `sample`, as far as it lies within the range.
void addClippedStep(LineSums& sums, const Sampler& sampler, const Series& series, size_t sample, Range range)
{
    const Column& values = series.values;
    if (sample == 0 || sample == values.size())
        return;
    const Range step{sampler.times[sample - 1], sampler.times[sample]};
    const Range part{std::max(step.low, range.low), std::min(step.high, range.high)};
    double from = values[series.isMeanSinceLast ? sample : sample - 1];
    double to = values[sample];
    if (part.span() <= 0 || std::isnan(from + to) || sampler.followsPause(sample))
        return;
    const double slope = (to - from) / step.span();
    to = part.high == step.high ? to : from + slope * (part.high - step.low);
    from += slope * (part.low - step.low);
    widen(sums.extremes, from);
    widen(sums.extremes, to);
    sums.addStep(from, to, part.span());
}

RangeStatistics lineStatistics(const Sampler& sampler, const Series& series, Range range)
{
    const bool isMean = series.isMeanSinceLast;
    const Column& times = sampler.times;
    const auto first = static_cast<size_t>(std::ranges::lower_bound(times, range.low) - times.begin());
    const auto end = static_cast<size_t>(std::ranges::upper_bound(times, range.high) - times.begin());

    LineSums inside;
    size_t samples = 0;
    double sum = 0;
    auto resumption = std::ranges::upper_bound(sampler.resumptions, first);
    for (size_t start = first; start < end;) {
        const size_t stop = resumption == sampler.resumptions.end() ? end : std::min(*resumption++, end);
        double lastTime = endless;
        double lastValue = 0;
        forEachSample(times, series.values, start, stop, [&](size_t, double time, double value) {
            const double from = isMean ? value : lastValue;
            const double span = time - lastTime;
            lastTime = time;
            lastValue = value;
            if (std::isnan(value))
                return;
            ++samples;
            sum += value;
            widen(inside.extremes, value);
            if (span > 0 && !std::isnan(from))
                inside.addStep(from, value, span);
        });
        start = stop;
    }

    LineSums whole = inside;
    addClippedStep(whole, sampler, series, first, range);
    if (end > first)
        addClippedStep(whole, sampler, series, end, range);
    if (whole.extremes.low > whole.extremes.high)
        return {};
    // Rounding must not carry the mean of a flat line past its value.
    const double mean = whole.seconds > 0 ? whole.area / whole.seconds : sum / static_cast<double>(samples);
    const auto ofSamples = [&](double extreme) { return samples > 0 ? std::optional(extreme) : std::nullopt; };
    return {samples, ofSamples(inside.extremes.low), ofSamples(inside.extremes.high),
            std::clamp(mean, whole.extremes.low, whole.extremes.high)};
}

} // namespace

RangeStatistics rangeStatistics(const Sampler& sampler, const Series& series, Range range,
                                const CumulativeEnergies& energies)
{
    if (series.isState() || sampler.times.empty())
        return {};
    RangeStatistics result = lineStatistics(sampler, series, range);
    if (range.high >= sampler.times.front() && range.low <= sampler.times.back())
        result.joules = energies.between(sampler, series, range);
    return result;
}

std::optional<double> timeWeightedMean(const Sampler& sampler, const Series& series)
{
    return series.isState() ? std::nullopt : lineStatistics(sampler, series, {-endless, endless}).mean;
}

} // namespace hws
