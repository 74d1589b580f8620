#include "core/analysis/statistics.h"

#include "core/analysis/energy.h"

#include <cmath>
#include <limits>

namespace hws {
namespace {

constexpr double endless = std::numeric_limits<double>::infinity();

RangeStatistics lineStatistics(const Sampler& sampler, const Values& values, Range range)
{
    const Values& times = sampler.times;
    const auto first = static_cast<size_t>(std::ranges::lower_bound(times, range.low) - times.begin());
    const auto end = static_cast<size_t>(std::ranges::upper_bound(times, range.high) - times.begin());

    RangeStatistics result;
    Range extremes{endless, -endless};
    double sum = 0;
    for (size_t sample = first; sample < end; ++sample) {
        if (!std::isnan(values[sample])) {
            ++result.samples;
            sum += values[sample];
            extremes = extremes.united({values[sample], values[sample]});
        }
    }

    double area = 0;
    double covered = 0;
    for (size_t sample = std::max<size_t>(first, 1); sample <= end && sample < times.size(); ++sample) {
        const Range step{times[sample - 1], times[sample]};
        const Range part{std::max(step.low, range.low), std::min(step.high, range.high)};
        double from = values[sample - 1];
        double to = values[sample];
        if (part.span() <= 0 || std::isnan(from + to) || sampler.followsPause(sample))
            continue;
        if (part != step) {
            const double slope = (to - from) / step.span();
            to = part.high == step.high ? to : from + slope * (part.high - step.low);
            from += slope * (part.low - step.low);
            extremes = extremes.united({std::min(from, to), std::max(from, to)});
        }
        area += (from + to) / 2 * part.span();
        covered += part.span();
    }

    if (extremes.low <= extremes.high) {
        result.minimum = extremes.low;
        result.maximum = extremes.high;
        // Rounding must not carry the mean of a flat line past its value.
        const double mean = covered > 0 ? area / covered : sum / static_cast<double>(result.samples);
        result.mean = std::clamp(mean, extremes.low, extremes.high);
    }
    return result;
}

} // namespace

RangeStatistics rangeStatistics(const Sampler& sampler, const Series& series, Range range)
{
    if (series.isState() || sampler.times.empty())
        return {};
    RangeStatistics result = lineStatistics(sampler, series.values, range);
    if (range.high >= sampler.times.front() && range.low <= sampler.times.back())
        result.joules = energyCurve(sampler, series).between(sampler.times, range);
    return result;
}

std::optional<double> timeWeightedMean(const Sampler& sampler, const Series& series)
{
    return series.isState() ? std::nullopt : lineStatistics(sampler, series.values, {-endless, endless}).mean;
}

std::optional<Range> valueRange(const Values& values)
{
    Range range{endless, -endless};
    for (const double value : values) {
        // NaN loses both comparisons.
        range.low = value < range.low ? value : range.low;
        range.high = value > range.high ? value : range.high;
    }
    return range.low <= range.high ? std::optional(range) : std::nullopt;
}

} // namespace hws
