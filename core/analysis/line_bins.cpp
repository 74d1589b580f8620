#include "core/analysis/line_bins.h"

#include <cmath>

namespace hws {
namespace {

struct LinePoint {
    double time = 0;
    double value = 0;
};

void addPiece(LineBin& bin, LinePoint from, LinePoint to)
{
    const double seconds = to.time - from.time;
    bin.area += (from.value + to.value) / 2 * seconds;
    bin.seconds += seconds;
}

void addExtreme(LineBin& bin, double value)
{
    bin.lowest = std::min(bin.lowest, value);
    bin.highest = std::max(bin.highest, value);
}

/// Adds the part of a straight line that lies within `range`.
void addClippedPiece(LineBin& bin, LinePoint from, LinePoint to, Range range)
{
    const auto at = [&](double time) {
        return LinePoint{time, std::lerp(from.value, to.value, (time - from.time) / (to.time - from.time))};
    };
    const Range shared{std::max(from.time, range.low), std::min(to.time, range.high)};
    if (shared.span() <= 0 || std::isnan(from.value) || std::isnan(to.value))
        return;
    const LinePoint first = at(shared.low);
    const LinePoint last = at(shared.high);
    addPiece(bin, first, last);
    addExtreme(bin, first.value);
    addExtreme(bin, last.value);
}

/// Walks along a series once, bin after bin.
class LineWalker
{
public:
    LineWalker(const Sampler& sampler, const Series& series, double offset, double start)
        : m_sampler(sampler)
        , m_times(sampler.times)
        , m_values(series.values)
        , m_offset(offset)
        , m_next(
              size_t(std::ranges::partition_point(sampler.times, [&](double time) { return time + offset < start; }) -
                     sampler.times.begin()))
    {
    }

    /// Takes the samples before `stop`, and the line up to the end of `range`.
    LineBin take(Range range, double stop)
    {
        LineBin bin;
        addLineToNext(bin, range);
        const size_t first = m_next;
        const size_t count = m_values.size();
        const bool hasPauses = !m_sampler.resumptions.empty();
        LinePoint previous{0, std::numeric_limits<double>::quiet_NaN()};
        size_t index = first;
        for (; index < count && point(index).time < stop; ++index) {
            const LinePoint current = point(index);
            if (!std::isnan(current.value)) {
                bin.sampleSum += current.value;
                bin.samples += 1;
                addExtreme(bin, current.value);
                bin.sampled = bin.sampled.united({current.value, current.value});
                if (!std::isnan(previous.value) && !(hasPauses && m_sampler.followsPause(index)))
                    addPiece(bin, previous, current);
            }
            previous = current;
        }
        m_next = index;
        if (m_next != first)
            addLineToNext(bin, range);
        if (bin.samples == 0 && bin.seconds > 0)
            bin.sampled.low = bin.sampled.high =
                m_values[range.low - point(m_next - 1).time <= point(m_next).time - range.high ? m_next - 1 : m_next];
        return bin;
    }

private:
    LinePoint point(size_t index) const { return {m_times[index] + m_offset, m_values[index]}; }

    void addLineToNext(LineBin& bin, Range range) const
    {
        if (m_next > 0 && m_next < m_values.size() && !m_sampler.followsPause(m_next))
            addClippedPiece(bin, point(m_next - 1), point(m_next), range);
    }

    const Sampler& m_sampler;
    Column::Window m_times;
    Column::Window m_values;
    double m_offset;
    size_t m_next;
};

} // namespace

double LineBin::mean() const
{
    if (seconds <= 0 && samples <= 0)
        return std::numeric_limits<double>::quiet_NaN();
    // The clamp keeps rounding from lifting a flat line off its value.
    return std::clamp(seconds > 0 ? area / seconds : sampleSum / samples, lowest, highest);
}

double LineBin::maximum() const
{
    return lowest <= highest ? sampled.high : std::numeric_limits<double>::quiet_NaN();
}

double LineBin::minimum() const
{
    return lowest <= highest ? sampled.low : std::numeric_limits<double>::quiet_NaN();
}

void LineBin::add(const LineBin& other)
{
    area += other.area;
    seconds += other.seconds;
    sampleSum += other.sampleSum;
    samples += other.samples;
    lowest = std::min(lowest, other.lowest);
    highest = std::max(highest, other.highest);
    sampled = sampled.united(other.sampled);
}

LineBin addToBins(const Sampler& sampler, const Series& series, double offset, const Values& edges,
                  std::vector<LineBin>& bins)
{
    LineWalker walker(sampler, series, offset, edges.front());
    const double pastLastEdge = std::nextafter(edges.back(), std::numeric_limits<double>::infinity());
    LineBin whole;
    for (size_t column = 0; column < bins.size(); ++column) {
        const Range range{edges[column], edges[column + 1]};
        const LineBin bin = walker.take(range, column + 1 == bins.size() ? pastLastEdge : range.high);
        bins[column].add(bin);
        whole.add(bin);
    }
    return whole;
}

} // namespace hws
