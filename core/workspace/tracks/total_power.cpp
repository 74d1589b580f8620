#include "core/workspace/tracks/total_power.h"

#include "core/model/parallel.h"
#include "core/workspace/charts/plot_geometry.h"
#include "core/workspace/tracks/same_times.h"

#include <cmath>

namespace hws {
namespace {

/// The parts of a sum are added in this many slices, whatever the number of cores, so that it is the same everywhere.
constexpr size_t sumSlices = 8;

/// The last one before `end`, or else the first sample.
size_t readingBefore(const Curve& curve, size_t end)
{
    while (end > 1 && std::isnan(curve.series->values[end - 1]))
        --end;
    return std::max<size_t>(end, 1) - 1;
}

size_t samplesBefore(const Curve& curve, double time)
{
    const Column& times = curve.sampler->times;
    return size_t(std::ranges::lower_bound(times, time, {}, [&](double own) { return own + curve.offset; }) -
                  times.begin());
}

/// Calls visit(from, to) for each straight piece that the power integral runs along, of those that reach into `time`.
template <typename Visit>
void forEachPiece(const Curve& curve, Range time, Visit visit)
{
    const size_t count = curve.sampler->times.size();
    size_t end = samplesBefore(curve, std::nextafter(time.high, std::numeric_limits<double>::infinity()));
    while (end < count && std::isnan(curve.series->values[end]))
        ++end;
    QPointF last(std::nan(""), std::nan(""));
    const bool isMean = curve.series->isMeanSinceLast;
    forEachSample(curve.sampler->times, curve.series->values, readingBefore(curve, samplesBefore(curve, time.low)),
                  std::min(end + 1, count), [&](size_t, double own, double watts) {
                      const QPointF next(own + curve.offset, watts);
                      // A mean reaches back to the sample before it, though that may have no reading itself.
                      if (std::isnan(watts) && !(isMean && std::isnan(last.y())))
                          return;
                      if (!std::isnan(watts) && next.x() > last.x())
                          visit(QPointF(last.x(), isMean ? watts : last.y()), next);
                      last = next;
                  });
}

double heightAt(QPointF from, QPointF to, double time)
{
    return time == to.x() ? to.y() : from.y() + (to.y() - from.y()) * (time - from.x()) / (to.x() - from.x());
}

/// Every time at which a device has a sample; empty where they are too many to follow each device through.
Values cornerTimes(const std::vector<Curve>& curves)
{
    constexpr size_t mostSteps = 16'000'000;
    Values corners;
    Values own;
    Values merged;
    const Curve* previous = nullptr;
    for (const Curve& curve : curves) {
        if (previous && haveSameTimes(*previous, curve))
            continue;
        previous = &curve;
        own.resize(curve.sampler->times.size());
        curve.sampler->times.decode(0, own);
        for (double& time : curve.offset == 0 ? std::span<double>() : std::span(own))
            time += curve.offset;
        merged.resize(corners.size() + own.size());
        merged.erase(std::ranges::set_union(corners, own, merged.begin()).out, merged.end());
        corners.swap(merged);
        if (corners.size() > 2 * own.size() && corners.size() * curves.size() > mostSteps)
            return {};
    }
    corners.erase(std::ranges::unique(corners).begin(), corners.end());
    return corners;
}

/// Gives `add` each curve with the sums of its slice.
Values summedOver(const std::vector<Curve>& curves, size_t count, const std::function<void(const Curve&, Values&)>& add)
{
    std::vector<Values> sums(std::min(sumSlices, curves.size()));
    parallelFor(sums.size(), [&](size_t slice) {
        sums[slice].resize(count);
        for (size_t curve = slice; curve < curves.size(); curve += sums.size())
            add(curves[curve], sums[slice]);
    });
    for (size_t slice = 1; slice < sums.size(); ++slice)
        std::ranges::transform(sums[0], sums[slice], sums[0].begin(), std::plus());
    return std::move(sums[0]);
}

/// The sum just before each corner, and just after it.
Values sumsBeside(const std::vector<Curve>& curves, std::span<const double> corners)
{
    Values sides(2 * corners.size());
    for (const Curve& curve : curves) {
        size_t corner = 0;
        forEachPiece(curve, {corners.front(), corners.back()}, [&](QPointF from, QPointF to) {
            while (corner < corners.size() && corners[corner] < from.x())
                ++corner;
            if (corner < corners.size() && corners[corner] == from.x())
                sides[2 * corner++ + 1] += from.y();
            const double slope = (to.y() - from.y()) / (to.x() - from.x());
            for (; corner < corners.size() && corners[corner] < to.x(); ++corner) {
                const double height = from.y() + slope * (corners[corner] - from.x());
                sides[2 * corner] += height;
                sides[2 * corner + 1] += height;
            }
            if (corner < corners.size() && corners[corner] == to.x())
                sides[2 * corner] += to.y();
        });
    }
    return sides;
}

/// Where a device begins or ends, the sum steps, and so has two points.
void sumAtCorners(const std::vector<Curve>& curves, std::span<const double> corners, Values& times, Values& watts)
{
    // The sums of so many corners stay in the processor's cache while each device is added.
    constexpr size_t blockSize = 4096;
    times.reserve(corners.size() + 2 * curves.size());
    watts.reserve(times.capacity());
    std::vector<std::pair<size_t, Values>> blocks(std::min(workerCount(), corners.size() / blockSize + 1));
    size_t next = 0;
    const auto take = [&](size_t worker) {
        blocks[worker].first = std::exchange(next, next + blockSize);
        return blocks[worker].first < corners.size();
    };
    const auto add = [&](size_t worker) {
        auto& [first, sides] = blocks[worker];
        sides = sumsBeside(curves, corners.subspan(first, std::min(blockSize, corners.size() - first)));
    };
    const auto keep = [&](size_t worker) {
        const auto& [first, sides] = blocks[worker];
        for (size_t own = 0; own < sides.size(); ++own) {
            const size_t side = 2 * first + own;
            const bool isInner = side > 0 && side + 1 < 2 * corners.size();
            if (isInner && (side == 1 || side % 2 == 0 || sides[own] != sides[own - 1])) {
                times.push_back(corners[side / 2]);
                watts.push_back(sides[own]);
            }
        }
    };
    parallelInOrder(blocks.size(), {take, add, keep});
}

/// Means over even bins, drawn through their middles and flat at both ends, which keeps the integral.
void sumInBins(const std::vector<Curve>& curves, Range extent, Values& times, Values& watts)
{
    constexpr size_t bins = 8192;
    const double width = extent.span() / bins;
    const Values joules = summedOver(curves, bins, [&](const Curve& curve, Values& areas) {
        forEachPiece(curve, extent, [&](QPointF from, QPointF to) {
            double start = from.x();
            for (size_t bin = std::min(size_t((start - extent.low) / width), bins - 1); start < to.x(); ++bin) {
                const double end =
                    bin + 1 == bins ? to.x() : std::clamp(extent.low + double(bin + 1) * width, start, to.x());
                areas[bin] += heightAt(from, to, (start + end) / 2) * (end - start);
                start = end;
            }
        });
    });
    for (size_t point = 0; point < bins + 2; ++point) {
        times.push_back(extent.low + std::clamp(double(point) - 0.5, 0.0, double(bins)) * width);
        watts.push_back(joules[std::clamp<size_t>(point, 1, bins) - 1] / width);
    }
}

/// A logger reads its devices one after the other, so in the first and the last round the sum would lack some.
Range levelPart(const std::vector<Curve>& curves)
{
    const Range whole = timeExtent({.curves = curves});
    Range level = whole;
    for (const Curve& curve : curves) {
        const Range own = curve.sampler->sampledRange()->shifted(curve.offset);
        const double halfRound = own.span() / double(curve.sampler->times.size()) / 2;
        if (own.low - whole.low < halfRound)
            level.low = std::max(level.low, own.low);
        if (whole.high - own.high < halfRound)
            level.high = std::min(level.high, own.high);
    }
    return level;
}

/// At a step, the sum has two points. The one on the inner side stays.
void keepOnly(Range time, Values& times, Values& watts)
{
    const auto end = std::ranges::lower_bound(times, time.high) - times.begin() + 1;
    const auto first = std::max<std::ptrdiff_t>(std::ranges::upper_bound(times, time.low) - times.begin() - 1, 0);
    for (Values* values : {&times, &watts}) {
        values->resize(std::min(size_t(end), values->size()));
        values->erase(values->begin(), values->begin() + first);
    }
}

/// Many devices that were all read at the same times are added sample by sample, which leaves one curve to follow.
std::optional<Curve> sumInStep(const std::vector<Curve>& curves)
{
    constexpr size_t fewestCurves = 8 * sumSlices;
    const Curve& first = curves.front();
    const auto isInStep = [&](const Curve& curve) {
        return curve.series->isMeanSinceLast == first.series->isMeanSinceLast && !curve.series->values.hasGaps() &&
               haveSameTimes(first, curve);
    };
    if (curves.size() < fewestCurves || !std::ranges::all_of(curves, isInStep))
        return std::nullopt;
    Values watts = summedOver(curves, first.sampler->times.size(), [](const Curve& curve, Values& sums) {
        std::ranges::transform(sums, curve.series->values.decoded(), sums.begin(), std::plus());
    });
    Curve sum = derivedCurve(first.sampler->times,
                             {Series{.values = std::move(watts), .isMeanSinceLast = first.series->isMeanSinceLast}});
    sum.offset = first.offset;
    return sum;
}

std::pair<Values, Values> sumOf(std::vector<Curve> curves)
{
    if (std::optional<Curve> sum = sumInStep(curves))
        curves = {std::move(*sum)};
    Values times;
    Values watts;
    if (const Values corners = cornerTimes(curves); !corners.empty()) {
        sumAtCorners(curves, corners, times, watts);
        keepOnly(levelPart(curves), times, watts);
    } else {
        sumInBins(curves, timeExtent({.curves = curves}), times, watts);
    }
    // Rounded to milliwatts, the values take a third of the memory when packed.
    for (double& value : watts)
        value = std::rint(value * 1000) / 1000;
    return {std::move(times), std::move(watts)};
}

/// The sum is final up to the time at which the first device had run out of readings.
void extend(KeptTotalPower& kept, const std::vector<Curve>& curves)
{
    double from = std::numeric_limits<double>::infinity();
    for (size_t index = 0; index < curves.size(); ++index) {
        const Curve& curve = curves[index];
        from = std::min(from, curve.sampler->times[readingBefore(curve, kept.sampleCounts[index])] + curve.offset);
    }
    std::vector<Curve> ends;
    for (const Curve& curve : curves) {
        const Column& times = curve.sampler->times;
        const size_t first = readingBefore(curve, samplesBefore(curve, from));
        Series series{.values = curve.series->values.decoded(first, times.size()),
                      .isMeanSinceLast = curve.series->isMeanSinceLast};
        ends.push_back(derivedCurve(times.decoded(first, times.size()), {std::move(series)}));
        ends.back().offset = curve.offset;
    }
    const auto [times, watts] = sumOf(std::move(ends));
    const auto old = size_t(std::ranges::lower_bound(kept.times, from) - kept.times.begin());
    const auto known = size_t(std::ranges::lower_bound(times, from) - times.begin());
    kept.times = kept.times.first(old).appended(std::span(times).subspan(known));
    kept.watts = kept.watts.first(old).appended(std::span(watts).subspan(known));
}

} // namespace

Curve derivedCurve(Column times, std::vector<Series> series)
{
    auto owner = std::make_shared<Run>();
    Sampler& sampler = owner->samplers.emplace_back();
    sampler.isDerived = true;
    sampler.times = std::move(times);
    sampler.series = std::move(series);
    return {.run = owner, .sampler = &sampler, .series = sampler.series.data()};
}

std::optional<Curve> totalPower(const OpenRun& run, const TimeAxis& axis)
{
    std::vector<Curve> curves;
    for (size_t index = 0; index < run.run->samplers.size(); ++index) {
        const Sampler& sampler = run.run->samplers[index];
        if (isInTotalPower(run, index))
            curves.push_back({.run = run.run,
                              .sampler = &sampler,
                              .series = sampler.findSeries(SeriesRole::Power),
                              .offset = axis.offset(sampler)});
    }
    if (curves.size() < 2)
        return curves.empty() ? std::nullopt : std::optional(curves.front());
    Values offsets;
    std::vector<size_t> counts;
    for (const Curve& curve : curves) {
        offsets.push_back(curve.offset);
        counts.push_back(curve.sampler->times.size());
    }
    return run.summary->keptTotalPower.use([&](KeptTotalPower& kept) {
        if (offsets != kept.offsets || !std::ranges::equal(counts, kept.sampleCounts, std::greater_equal()))
            std::tie(kept.times, kept.watts) = sumOf(curves);
        else if (counts != kept.sampleCounts)
            extend(kept, curves);
        kept.offsets = std::move(offsets);
        kept.sampleCounts = std::move(counts);
        return derivedCurve(
            kept.times,
            {Series{.group = u"power"_s, .metric = u"total_power"_s, .unit = u"W"_s, .values = kept.watts}});
    });
}

bool isInTotalPower(const OpenRun& run, size_t sampler)
{
    const Sampler& own = run.run->samplers[sampler];
    const Series* power = own.findSeries(SeriesRole::Power);
    return power && run.summary->samplers[sampler].isCounted && power->isEverPositive() &&
           own.sampledRange()->span() > 0;
}

std::vector<Range> pausesOfTotalPower(const OpenRun& run, const TimeAxis& axis)
{
    std::vector<Range> all;
    for (size_t index = 0; index < run.run->samplers.size(); ++index) {
        const Sampler& sampler = run.run->samplers[index];
        if (sampler.resumptions.empty() || !isInTotalPower(run, index))
            continue;
        const double offset = axis.offset(sampler);
        for (const size_t sample : sampler.resumptions) {
            if (sample > 0 && sample < sampler.times.size())
                all.push_back(Range{sampler.times[sample - 1], sampler.times[sample]}.shifted(offset));
        }
    }
    std::ranges::sort(all, {}, &Range::low);
    std::vector<Range> pauses;
    for (const Range pause : all) {
        if (pauses.empty() || pauses.back().high < pause.low)
            pauses.push_back(pause);
        pauses.back() = pauses.back().united(pause);
    }
    return pauses;
}

std::optional<double> peakTotalPower(const OpenRun& run, const TimeAxis& axis)
{
    const std::optional<Curve> total = totalPower(run, axis);
    const std::optional<Range> extremes = total ? total->series->values.extremes() : std::nullopt;
    return extremes ? std::optional(extremes->high) : std::nullopt;
}

} // namespace hws
