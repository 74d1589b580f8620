#include "core/analysis/run_summary.h"

#include "core/analysis/phases.h"
#include "core/analysis/statistics.h"
#include "core/model/parallel.h"

#include "core/analysis/occurrences.h"
#include "core/analysis/shared_noise.h"
#include <cmath>
#include <map>
#include <span>

namespace hws {
namespace {

struct SamplerWork {
    std::vector<Phase> phases;
    std::vector<Phase> spans;
    std::vector<Warning> warnings;
    bool hasUntimedEnergy = false;
};

std::optional<Range> recordedExtremes(const Sampler& sampler, const Column& values)
{
    const auto [skipsFirst, skipsLast] = sampler.hasInterpolatedEnds;
    if (!skipsFirst && !skipsLast)
        return values.extremes();
    return Column(values.decoded(skipsFirst ? 1 : 0, values.size() - (skipsLast ? 1 : 0))).extremes();
}

SamplerSummary summariseSampler(const Sampler& sampler, SamplerWork& work)
{
    if (sampler.isDerived)
        return {.isCounted = false};
    EnergyCurve energy = energyCurve(sampler);
    SamplerSummary summary{.energy = energy.total(),
                           .energyMethod = energy.method,
                           .powerIntegral = energy.powerIntegral,
                           .readsZero = energy.readsZero,
                           .hasMismatch = energy.hasMismatch,
                           .isCounterAsRead = energy.isCounterAsRead,
                           .isCounted = !sampler.isDuplicate && !sampler.hardware.isDetail()};
    if (const std::optional<Range> range = sampler.sampledRange(); range && sampler.isTimed())
        summary.duration = range->span();

    if (const Series* power = energy.readsZero ? nullptr : sampler.findSeries(SeriesRole::Power)) {
        summary.powerRange = recordedExtremes(sampler, power->values);
        summary.meanPower = timeWeightedMean(sampler, *power);
    }
    if (sampler.isCut)
        summary.completeness.doubtBoth(ofDevice(sampler, u"its part of the file is cut short"_s));
    for (const Lapse& end : unsampledEnds(sampler)) {
        const QString doubt = ofDevice(sampler, doubtFromLapses({end}, {end.time}));
        summary.completeness.doubtBoth(doubt);
        if (!sampler.hardware.isDetail())
            energy.warnings.push_back(
                {end.cause == Lapse::Cause::EndedEarly ? WarningKind::EndedEarly : WarningKind::PartialEnergy,
                 sampler.line, doubt + u", so its time and energy are too low"_s});
    }
    summary.completeness.doubtEnergy(ofDevice(sampler, energy.doubt));
    const std::vector<PhaseStretch> stretches = phaseStretches(sampler);
    work = {rollUp(sampler, energy, stretches, false), rollUp(sampler, energy, stretches, true),
            std::move(energy.warnings), energy.untimedJoules.has_value()};
    return summary;
}

/// Only the domains that no other contains are added up.
void chooseCountedSamplers(const Run& run, RunSummary& summary)
{
    const auto countedDomains = [&] {
        QStringList domains;
        for (size_t index = 0; index < run.samplers.size(); ++index) {
            const QString& domain = run.samplers[index].hardware.domain;
            if (summary.samplers[index].isCounted && summary.samplers[index].energy && !domains.contains(domain))
                domains.append(domain);
        }
        return domains;
    };
    const QStringList measured = countedDomains();
    bool isUnsettled = false;
    QStringList containers;
    for (size_t index = 0; index < run.samplers.size(); ++index) {
        const Hardware& hardware = run.samplers[index].hardware;
        if (summary.samplers[index].isCounted && measured.contains(hardware.partOf)) {
            summary.samplers[index].isCounted = false;
            containers.append(hardware.partOf);
        }
        isUnsettled |= summary.samplers[index].isCounted && hardware.share == Hardware::Share::Unsettled;
    }
    for (SamplerSummary& sampler : summary.samplers)
        sampler.isCounted &= !isUnsettled;
    summary.energyScope = countedDomains().join(u" + "_s);
    containers.removeDuplicates();
    if (!containers.isEmpty() && !isUnsettled)
        summary.notes.append(
            u"The other devices are contained in the %1, and not added to the energy."_s.arg(listText(containers)));
}

void addTotals(const Run& run, RunSummary& summary)
{
    std::optional<double> peak;
    for (size_t index = 0; index < run.samplers.size(); ++index) {
        const SamplerSummary& sampler = summary.samplers[index];
        if (sampler.duration > summary.duration) {
            summary.duration = sampler.duration;
            summary.timelineSampler = index;
        }
        if (sampler.isCounted)
            summary.completeness.add(sampler.completeness);
        if (sampler.isCounted && sampler.energy) {
            summary.energy = summary.energy.value_or(0) + *sampler.energy;
            summary.energyKinds.insert(run.samplers[index].hardware.kind);
        }
        if (sampler.powerRange && sampler.powerRange->high > peak) {
            peak = sampler.powerRange->high;
            summary.peakSampler = index;
        }
    }
}

/// With the events of `longest`, from the first sample of any sampler to the last.
Sampler wholeRunAsSampler(const Run& run, const Sampler& longest)
{
    Range covered = *longest.sampledRange();
    for (const Sampler& sampler : run.samplers)
        covered = covered.united(sampler.sampledRange().value_or(covered));
    return {.times = Values{covered.low, covered.high}, .events = longest.events};
}

void addPhasesOfSamplers(const Run& run, std::vector<SamplerWork>& work, RunSummary& summary)
{
    // Without one device's share, a phase's energy would be too low.
    bool canSplitEnergy = true;
    for (size_t index = 0; index < work.size(); ++index)
        canSplitEnergy &= !(summary.samplers[index].isCounted && work[index].hasUntimedEnergy);
    std::vector<std::vector<Phase>> phases;
    std::vector<std::vector<Phase>> spans;
    for (size_t index = 0; index < work.size(); ++index) {
        const bool isCounted = summary.samplers[index].isCounted;
        // Neither is it a device that could lack a phase.
        if (!isCounted && work[index].phases.empty())
            continue;
        phases.push_back(std::move(work[index].phases));
        spans.push_back(std::move(work[index].spans));
        for (std::vector<Phase>* list : {&phases.back(), &spans.back()}) {
            for (Phase& phase : *list) {
                phase.energy = isCounted && canSplitEnergy ? phase.energy : std::nullopt;
                phase.completeness = isCounted ? phase.completeness : Completeness();
            }
        }
    }
    if (summary.timelineSampler)
        summary.timeline = phaseStretches(run.samplers[*summary.timelineSampler]);
    if (run.isOnOneClock && summary.timelineSampler) {
        const Sampler whole = wholeRunAsSampler(run, run.samplers[*summary.timelineSampler]);
        summary.duration = whole.sampledRange()->span();
        summary.timeline = phaseStretches(whole);
        for (const bool ofSpans : {false, true}) {
            for (Phase& phase : (ofSpans ? spans : phases).emplace_back(rollUp(whole, {}, summary.timeline, ofSpans)))
                phase.isTooShort = false;
        }
    }
    summary.phases = combinePhases(phases);
    summary.spans = combinePhases(spans);
}

void addStages(const Run& run, RunSummary& summary)
{
    summary.phases = run.stages;
    summary.timelineSampler.reset();
    std::optional<double> sum;
    for (const Phase& stage : run.stages) {
        if (stage.duration) {
            summary.timeline.push_back({stage.name, {stage.start, stage.start + *stage.duration}});
            sum = sum.value_or(0) + *stage.duration;
        }
    }
    summary.duration = std::max(summary.duration, sum);
    if (sum && !run.statedDuration)
        summary.notes.append(u"No total time was recorded, so the duration is the sum of the stages."_s);
}

/// What spoils every figure of the run.
Completeness completenessOfFile(const Run& run)
{
    Completeness completeness = run.statedCompleteness;
    for (const Warning& warning : run.warnings) {
        if (warning.losesData() || warning.kind == WarningKind::Unfinished)
            completeness.doubtBoth(warning.message.section(u"; "_s, 0, 0));
    }
    return completeness;
}

void judgeStages(const Run& run, RunSummary& summary)
{
    for (Phase& stage : run.stages.empty() ? std::span<Phase>() : std::span(summary.phases)) {
        const Phase::Outcome outcome = stage.outcome();
        if (outcome != Phase::Outcome::Done)
            stage.completeness.doubtBoth(
                u"the stage %1 %2"_s.arg(stage.name, outcome == Phase::Outcome::Failed    ? u"failed"_s
                                                     : outcome == Phase::Outcome::Skipped ? u"was skipped"_s
                                                                                          : u"had not ended"_s));
        else if (!stage.duration && !run.statedDuration)
            summary.completeness.doubtBoth(
                u"there is no total time, and the stage %1 has no wall time to add to one"_s.arg(stage.name));
        if (outcome != Phase::Outcome::Skipped)
            summary.completeness.add(stage.completeness);
    }
}

/// A device whose samples end early lacks the later phases altogether.
void judgeRun(const Run& run, RunSummary& summary)
{
    const Completeness ofFile = completenessOfFile(run);
    const Completeness ofDevices = std::exchange(summary.completeness, {});
    judgeStages(run, summary);
    summary.completeness.add(ofFile);
    summary.completeness.add(ofDevices);
    if (!std::isfinite(summary.energy.value_or(0) + summary.duration.value_or(0)))
        summary.completeness.doubtBoth(u"its figures are not finite"_s);
    // A stage that ended is whole, whatever came after it.
    if (!run.stages.empty())
        return;
    for (std::vector<Phase>* phases : {&summary.phases, &summary.spans}) {
        for (Phase& phase : *phases) {
            phase.completeness.add(ofFile);
            if (phase.devicesWithout > 0)
                phase.completeness.doubtBoth(ofDevices.timeDoubt);
        }
    }
}

void warnOfSharedNodes(const Run& run, RunSummary& summary)
{
    const SharedNoise shared = findSharedNoise(run);
    if (shared.copies.empty() || !summary.energy)
        return;
    double once = *summary.energy;
    for (const size_t copy : shared.copies)
        once -= summary.samplers[copy].isCounted ? summary.samplers[copy].energy.value_or(0) : 0;
    summary.likelyRanksPerNode = shared.ranksPerNode;
    summary.warnings.insert(
        summary.warnings.begin(),
        {WarningKind::RepeatedDevice, 0,
         u"ranks have recorded the same device, as their power has the very same noise (%1 repeats the rank before it); counted once, the energy is %2, so give --ranks-per-node %3"_s
             .arg(run.samplers[shared.copies.front()].device.labelWithRank(), quantityText(once, u"J"_s),
                  QString::number(shared.ranksPerNode)),
         run.sources.size() == 1 ? run.sources.front().path : run.label});
}

bool repeatsDevicesAcrossRanks(const Run& run, const RunSummary& summary)
{
    std::map<std::pair<QString, QString>, int> firstRanks;
    for (size_t index = 0; index < run.samplers.size(); ++index) {
        const Sampler& sampler = run.samplers[index];
        const SamplerSummary& figures = summary.samplers[index];
        if (sampler.device.rank && figures.isCounted && figures.energy &&
            firstRanks.try_emplace({sampler.host, sampler.device.name}, *sampler.device.rank).first->second !=
                *sampler.device.rank)
            return true;
    }
    return false;
}

void addEnergyNotes(const Run& run, RunSummary& summary)
{
    QStringList withoutEnergy;
    QStringList estimates;
    bool hasPause = false;
    qint64 duplicates = 0;
    for (size_t index = 0; index < run.samplers.size(); ++index) {
        const Sampler& sampler = run.samplers[index];
        const SamplerSummary& figures = summary.samplers[index];
        duplicates += sampler.isDuplicate ? 1 : 0;
        if (figures.isCounted && !figures.energy)
            withoutEnergy.append(sampler.device.labelWithRank());
        if (!figures.isCounted || !figures.energy)
            continue;
        hasPause |= !sampler.resumptions.empty() && !sampler.pausesAreHoles;
        const Series* source = sampler.findSeries(
            figures.energyMethod == EnergyCurve::Method::Counter ? SeriesRole::Energy : SeriesRole::Power);
        if (source && !source->estimateNote.isEmpty() && !estimates.contains(source->estimateNote))
            estimates.append(source->estimateNote);
    }
    if (summary.energy && !withoutEnergy.isEmpty())
        summary.notes.append(u"The energy leaves out %1, for which none was recorded."_s.arg(listText(withoutEnergy)));
    summary.notes += estimates;
    if (hasPause)
        summary.notes.append(u"Sampling was paused, and the energy includes the pause."_s);
    if (duplicates > 0)
        summary.notes.append(u"Each device is counted once a node, which leaves out %1."_s.arg(
            countText(duplicates, u"repeated recording"_s)));
    if (repeatsDevicesAcrossRanks(run, summary))
        summary.notes.append(
            u"Device names repeat across ranks, and each was counted. If ranks shared a node, give --ranks-per-node to count each device once."_s);
}

} // namespace

qint64 RunSummary::devicesInEnergy() const
{
    return std::ranges::count_if(samplers,
                                 [](const SamplerSummary& sampler) { return sampler.isCounted && sampler.energy; });
}

bool RunSummary::hasMismatch() const
{
    return std::ranges::any_of(samplers,
                               [](const SamplerSummary& sampler) { return sampler.isCounted && sampler.hasMismatch; });
}

QString runStatus(const Run& run)
{
    if (std::ranges::count(run.stages, Phase::Outcome::Failed, &Phase::outcome) > 0)
        return u"error"_s;
    if (std::ranges::count(run.stages, Phase::Outcome::Pending, &Phase::outcome) > 0)
        return u"pending"_s;
    return run.stages.empty() ? QString() : u"ok"_s;
}

RunSummary summarise(const Run& run)
{
    RunSummary summary{
        .samplers = std::vector<SamplerSummary>(run.samplers.size()), .warnings = run.warnings, .notes = run.notes};
    std::vector<SamplerWork> work(run.samplers.size());
    parallelFor(work.size(),
                [&](size_t index) { summary.samplers[index] = summariseSampler(run.samplers[index], work[index]); });

    chooseCountedSamplers(run, summary);
    addTotals(run, summary);
    if (run.stages.empty())
        addPhasesOfSamplers(run, work, summary);
    else
        addStages(run, summary);
    addEnergyNotes(run, summary);

    if (run.statedDuration)
        summary.duration = run.statedDuration;
    if (run.statedEnergy) {
        summary.energy = run.statedEnergy;
        summary.energyScope = run.statedEnergyScope;
        summary.energyKinds.clear();
    }
    judgeRun(run, summary);
    summary.shownPhases = phasesByFamily(run, summary);
    warnOfSharedNodes(run, summary);
    summary.meanPower = Phase{.duration = summary.duration, .energy = summary.energy}.meanPower();

    // A sampler's line says nothing in a job that was merged from many files.
    const bool hasOneFile = run.sources.size() == 1;
    for (SamplerWork& each : work) {
        for (Warning& warning : each.warnings) {
            warning.file = hasOneFile ? run.sources.front().path : run.label;
            warning.line = hasOneFile ? warning.line : 0;
            summary.warnings.push_back(std::move(warning));
        }
    }
    return summary;
}

} // namespace hws
