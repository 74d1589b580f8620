#include "core/opening/sampler_cut.h"

#include <cmath>
#include <functional>

namespace hws {
namespace {

/// Which samples of one sampler stay.
class SamplerCut
{
public:
    SamplerCut(const Column& times, Range kept, bool addsEnds)
        : m_times(times)
        , m_kept(kept)
        , m_first(size_t(std::ranges::lower_bound(times, kept.low) - times.begin()))
        , m_end(size_t(std::ranges::upper_bound(times, kept.high) - times.begin()))
        , m_addsFirst(addsEnds && m_first > 0 && m_first < times.size() && times[m_first] > kept.low)
        , m_addsLast(addsEnds && m_end > 0 && m_end < times.size() && times[m_end - 1] < kept.high)
    {
    }

    void apply(Sampler& sampler) const
    {
        for (Series& series : sampler.series) {
            // Its values were not asked for, and are gone.
            if (series.values.empty())
                continue;
            series.values =
                kept(series.values, [&](size_t next, double time) { return valueBefore(series, next, time); });
            series.leaps = keptSteps(series.leaps);
        }
        sampler.times = kept(m_times, [](size_t, double time) { return time; });
        sampler.resumptions = keptSteps(sampler.resumptions);
        sampler.hasInterpolatedEnds = {m_addsFirst, m_addsLast};
    }

private:
    Values kept(const Column& column, const std::function<double(size_t, double)>& between) const
    {
        Values values = column.decoded(m_first, m_end);
        if (m_addsFirst)
            values.insert(values.begin(), between(m_first, m_kept.low));
        if (m_addsLast)
            values.push_back(between(m_end, m_kept.high));
        return values;
    }

    double valueBefore(const Series& series, size_t next, double time) const
    {
        if (series.isMeanSinceLast || series.kind != Series::Kind::Number)
            return series.values[series.isMeanSinceLast ? next : next - 1];
        return std::lerp(series.values[next - 1], series.values[next],
                         (time - m_times[next - 1]) / (m_times[next] - m_times[next - 1]));
    }

    /// Each index stands for the step that leads to its sample.
    std::vector<size_t> keptSteps(const std::vector<size_t>& steps) const
    {
        const size_t start = m_first - (m_addsFirst ? 1 : 0);
        std::vector<size_t> moved;
        for (const size_t step : steps) {
            if (step > start && step < m_end + (m_addsLast ? 1 : 0))
                moved.push_back(step - start);
        }
        return moved;
    }

    Column m_times;
    Range m_kept;
    size_t m_first;
    size_t m_end;
    bool m_addsFirst;
    bool m_addsLast;
};

} // namespace

void cutSamples(Sampler& sampler, Range kept, bool addsEnds)
{
    SamplerCut(sampler.times, kept, addsEnds).apply(sampler);
}

} // namespace hws
