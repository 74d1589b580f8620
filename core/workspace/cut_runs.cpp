#include "core/workspace/cut_runs.h"

#include "core/analysis/occurrences.h"
#include "core/analysis/phases.h"
#include "core/model/parallel.h"
#include "core/model/time_text.h"
#include "core/opening/sampler_cut.h"

#include <cmath>

namespace hws {
namespace {

Range sharedPart(Range one, Range other)
{
    return {std::max(one.low, other.low), std::min(one.high, other.high)};
}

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
    cutSamples(sampler, kept, ends == CutEnds::Exact);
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

/// In the sampler's own time, with those that adjoin as one. A phase keeps a name that a span has too.
std::vector<Range> piecesOf(const Sampler& sampler, const PhaseFamilies& families, const QString& name)
{
    std::vector<Range> pieces;
    for (const bool ofSpans : {false, true}) {
        for (const PhaseStretch& stretch : pieces.empty() ? expectedStretches(sampler) : std::vector<PhaseStretch>()) {
            if (stretch.isSpan != ofSpans || (stretch.name != name && families.of(stretch.name) != name))
                continue;
            if (!pieces.empty() && stretch.range.low <= pieces.back().high)
                pieces.back().high = stretch.range.high;
            else
                pieces.push_back(stretch.range);
        }
    }
    return pieces;
}

QString rangeText(Range time, const QString& name)
{
    if (!name.isEmpty())
        return u"of \"%1\", from %2"_s.arg(name, fromToText(time));
    if (std::isinf(time.high))
        return u"from %1 s on"_s.arg(exactNumber(time.low));
    if (std::isinf(time.low))
        return u"up to %1 s"_s.arg(exactNumber(time.high));
    return u"from %1 s to %2 s"_s.arg(exactNumber(time.low), exactNumber(time.high));
}

RunPtr cutRun(const OpenRun& open, const TimeAxis& axis, const RangeChoice& range, CutEnds ends)
{
    if (!std::ranges::all_of(open.run->samplers, &Sampler::isTimed))
        throw Error(open.label, 0, u"it has no times to cut by; give --interval"_s);
    const Range time = range.name.isEmpty() ? range.time : timeOfName(open, axis, range.name);
    const PhaseFamilies families(open.summary->phases);
    auto run = std::make_shared<Run>(*open.run);
    parallelFor(run->samplers.size(), [&](size_t index) {
        Sampler& sampler = run->samplers[index];
        // Each rank has a phase at its own time.
        const std::vector<Range> own =
            range.name.isEmpty() ? std::vector<Range>() : piecesOf(sampler, families, range.name);
        cutSampler(sampler, own.size() == 1 ? own.front() : time.shifted(-axis.offset(sampler)),
                   run->programLog && sampler.isDerived ? CutEnds::AtSamples : ends);
    });
    for (Sampler& sampler : run->samplers) {
        if (sampler.isDuplicate || sampler.hardware.isDetail() || (run->programLog && sampler.isDerived))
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
    run->notes << u"The figures are only of the time %1."_s.arg(rangeText(time, range.name));
    return run;
}

} // namespace

Range timeOfName(const OpenRun& run, const TimeAxis& axis, const QString& name)
{
    const RunSummary& summary = *run.summary;
    const Sampler* sampler = summary.timelineSampler ? &run.run->samplers[*summary.timelineSampler] : nullptr;
    const std::vector<Range> pieces =
        sampler ? piecesOf(*sampler, PhaseFamilies(summary.phases), name) : std::vector<Range>();
    if (pieces.size() > 1)
        throw UsageError(
            run.label, 0,
            u"\"%1\" comes in %2 pieces, and a range is one; the Summary's table has their sum, or give FROM:TO"_s.arg(
                name, fixedNumber(double(pieces.size()), 0)));
    if (pieces.size() == 1 && pieces.front().span() > 0)
        return pieces.front().shifted(axis.offset(*sampler));
    QStringList names;
    for (const std::vector<Phase>* phases : {&summary.spans, &summary.shownPhases}) {
        for (const Phase& phase : *phases) {
            if (!isStartPhase(phase.name) && phase.duration > 0)
                names << phase.name;
        }
    }
    throw UsageError(
        run.label, 0,
        u"--range: it has no phase or span \"%1\"; give FROM:TO in seconds%2"_s.arg(
            name, names.isEmpty() ? u", or the job's log with --events"_s : u", or one of "_s + listText(names, 12)));
}

void cutRuns(Workspace& workspace, const RangeChoice& range, CutEnds ends)
{
    if (range.name.isEmpty() && std::isinf(range.time.low) && std::isinf(range.time.high))
        return;
    const TimeAxis axis(workspace);
    for (OpenRun& open : workspace.runs) {
        open.run = cutRun(open, axis, range, ends);
        RunSummary summary = summarise(*open.run);
        summary.ledger.isOfRange = true;
        open.summary = std::make_shared<const RunSummary>(std::move(summary));
    }
}

} // namespace hws
