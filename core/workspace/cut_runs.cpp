#include "core/workspace/cut_runs.h"

#include "core/analysis/phases.h"
#include "core/model/parallel.h"
#include "core/workspace/alignment.h"

#include <cmath>

namespace hws {
namespace {

Range sharedPart(Range one, Range other)
{
    return {std::max(one.low, other.low), std::min(one.high, other.high)};
}

/// Which samples of one sampler stay.
class SamplerCut
{
public:
    SamplerCut(const Column& times, Range kept, CutEnds ends)
        : m_times(times)
        , m_kept(kept)
        , m_first(size_t(std::ranges::lower_bound(times, kept.low) - times.begin()))
        , m_end(size_t(std::ranges::upper_bound(times, kept.high) - times.begin()))
        , m_addsFirst(ends == CutEnds::Exact && m_first > 0 && m_first < times.size() && times[m_first] > kept.low)
        , m_addsLast(ends == CutEnds::Exact && m_end > 0 && m_end < times.size() && times[m_end - 1] < kept.high)
    {
    }

    void apply(Sampler& sampler) const
    {
        for (Series& series : sampler.series) {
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

void cutSampler(Sampler& sampler, Range kept, CutEnds ends)
{
    if (sampler.times.empty())
        return;
    const Range sampled = *sampler.sampledRange();
    if (sampler.sensor.mayLag) {
        const EnergyCurve energy = energyCurve(sampler);
        const auto pendingAt = [&](double time) {
            return energy.lagBetween(sampler.times, {sampled.low, time}).value_or(0);
        };
        sampler.sensor.pending = {pendingAt(kept.low), pendingAt(kept.high)};
    }
    SamplerCut(sampler.times, kept, ends).apply(sampler);
    const Range asked{std::isinf(kept.low) ? sampled.low : kept.low, std::isinf(kept.high) ? sampled.high : kept.high};
    sampler.expected.widen(asked, Witness::AskedRange);
    sampler.expected.keepWithin(kept);
    std::erase_if(sampler.events,
                  [&](const Event& event) { return event.role != EventRole::User && !kept.contains(event.time); });
}

/// An operation counts where it starts, and a bin by its share of the range.
void cutTrace(IoTrace& trace, Range kept)
{
    trace.records.clear();
    for (IoOperation& bin : trace.operations) {
        const Range part = sharedPart({bin.start, bin.end}, kept);
        if (bin.isBin && part.span() > 0) {
            bin.bytes = quint64(std::round(double(bin.bytes) * part.span() / (bin.end - bin.start)));
            bin.start = part.low;
            bin.end = part.high;
        }
    }
    std::erase_if(trace.operations, [&](const IoOperation& each) {
        return each.start < kept.low || each.start >= kept.high || (each.isBin && each.bytes == 0);
    });
}

/// What the file states of the whole run does not hold for a part. `kept` is in the run's own time.
void dropStatedFigures(Run& run, Range kept)
{
    if (const std::optional<double> duration = run.statedDuration)
        run.statedDuration = std::max(0.0, kept.overlap({0, *duration}));
    if (std::exchange(run.statedEnergy, std::nullopt) && run.samplers.front().times.front() > std::max(kept.low, 0.0))
        run.statedCompleteness.doubtEnergy(u"the range begins before the first sample"_s);
    run.statedSpread.reset();
    run.totals.clear();
    run.ratios.clear();
    if (run.io)
        cutTrace(*run.io, kept);
}

RunPtr cutRun(const OpenRun& open, const TimeAxis& axis, Range time, CutEnds ends)
{
    if (!std::ranges::all_of(open.run->samplers, &Sampler::isTimed))
        throw Error(open.label, 0, u"it has no times to cut by; give --interval"_s);
    auto run = std::make_shared<Run>(*open.run);
    parallelFor(run->samplers.size(), [&](size_t index) {
        cutSampler(run->samplers[index], time.shifted(-axis.offset(open.run->samplers[index])), ends);
    });
    for (Sampler& sampler : run->samplers) {
        if (sampler.isDuplicate || sampler.hardware.isDetail())
            continue;
        if (sampler.times.empty() && sampler.expected.first &&
            sampler.expected.last->time > sampler.expected.first->time)
            run->statedCompleteness.doubtBoth(ofDevice(sampler, u"it has no samples in the range"_s));
        if (std::exchange(sampler.untimedJoules, std::nullopt) && !meterOf(sampler))
            run->statedCompleteness.doubtEnergy(ofDevice(sampler, u"its counter has no times, so it cannot be cut"_s));
    }
    std::erase_if(run->samplers, [](const Sampler& sampler) { return sampler.times.empty(); });
    if (run->samplers.empty() || !run->stages.empty())
        throw Error(open.label, 0, u"it has no samples in the range; give another, or leave out --range"_s);
    dropStatedFigures(*run,
                      time.shifted(run->io ? -axis.offset(*open.run->io) : -axis.offset(open.run->samplers.front())));
    QString stretch = u"from %1 s to %2 s"_s.arg(exactNumber(time.low), exactNumber(time.high));
    if (std::isinf(time.high))
        stretch = u"from %1 s on"_s.arg(exactNumber(time.low));
    else if (std::isinf(time.low))
        stretch = u"up to %1 s"_s.arg(exactNumber(time.high));
    run->notes << u"The figures are only of the time %1."_s.arg(stretch);
    return run;
}

} // namespace

void cutRuns(Workspace& workspace, Range time, CutEnds ends)
{
    if (std::isinf(time.low) && std::isinf(time.high))
        return;
    const TimeAxis axis(workspace);
    for (OpenRun& open : workspace.runs) {
        open.run = cutRun(open, axis, time, ends);
        RunSummary summary = summarise(*open.run);
        summary.ledger.isOfRange = true;
        open.summary = std::make_shared<const RunSummary>(std::move(summary));
    }
}

} // namespace hws
