#include "core/analysis/run_summary.h"

#include "core/analysis/energy/aliasing.h"
#include "core/analysis/energy/coverage.h"
#include "core/analysis/energy/energy_notes.h"
#include "core/analysis/energy/sensor_lag.h"
#include "core/analysis/ledger/booking.h"
#include "core/analysis/occurrences.h"
#include "core/analysis/phases.h"
#include "core/analysis/statistics/shared_noise.h"
#include "core/analysis/statistics/statistics.h"
#include "core/model/device_name.h"
#include "core/model/parallel.h"

#include <cmath>
#include <span>

namespace hws {
namespace {

struct SamplerWork {
    std::vector<Phase> phases;
    std::vector<Phase> spans;
    std::vector<Warning> warnings;
    bool hasUntimedEnergy = false;
    /// Like Phase::possibleLag, but for the sampler's whole time.
    double possibleLag = 0;
    SlottedDevice slotted;
};

std::optional<Range> recordedExtremes(const Sampler& sampler, const Column& values)
{
    const auto [skipsFirst, skipsLast] = sampler.hasInterpolatedEnds;
    if (!skipsFirst && !skipsLast)
        return values.extremes();
    return Column(values.decoded(skipsFirst ? 1 : 0, values.size() - (skipsLast ? 1 : 0))).extremes();
}

/// Adds the warning that goes with the doubt.
Completeness judgeSampler(const Sampler& sampler, EnergyCurve& energy)
{
    Completeness own;
    if (sampler.isCut)
        own.doubtBoth(u"its part of the file is cut short"_s);
    if (sampler.times.empty()) {
        own.doubtEnergy(energy.doubt);
        return ofDevice(sampler, own);
    }
    const Coverage coverage(sampler, energy.lapses);
    Completeness covered = coverage.ofAll();
    if (sampler.isLoneRow())
        covered.doubtBoth(u"it has a single row"_s);
    const bool isExplained = !energy.powerIntegral && std::ranges::any_of(energy.warnings, [](const Warning& warning) {
        return warning.kind == WarningKind::CounterFell || warning.kind == WarningKind::CounterStuck;
    });
    if (!covered.timeDoubt.isEmpty() && !sampler.hardware.isDetail())
        energy.warnings.push_back({coverage.endsEarly() ? WarningKind::EndedEarly : WarningKind::PartialEnergy,
                                   sampler.line,
                                   ofDevice(sampler, covered.timeDoubt) + u", so its time and energy are too low"_s});
    else if (covered.timeDoubt.isEmpty() && !covered.energyDoubt.isEmpty() && !isExplained)
        energy.warnings.push_back({WarningKind::PartialEnergy, sampler.line,
                                   ofDevice(sampler, covered.energyDoubt) + u", so the energy is not complete"_s});
    own.add(covered);
    own.doubtEnergy(energy.doubt);
    return ofDevice(sampler, own);
}

SamplerSummary summariseSampler(const Run& run, size_t index, const SlotClock& clock, SamplerWork& work)
{
    const Sampler& sampler = run.samplers[index];
    if (sampler.isDerived)
        return {.isCounted = false, .bearsOnFigures = false};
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
    summary.completeness = judgeSampler(sampler, energy);
    const std::vector<PhaseStretch> stretches = expectedStretches(sampler);
    if (const QString aliasing = energy.lagJoules.empty() ? QString() : aliasingOf(sampler, stretches);
        !aliasing.isEmpty())
        energy.warnings.push_back({WarningKind::Aliasing, sampler.line, ofDevice(sampler, aliasing)});
    work = {rollUp(sampler, energy, stretches, false), rollUp(sampler, energy, stretches, true),
            std::move(energy.warnings), energy.untimedJoules.has_value()};
    if (!sampler.sensor.window && !energy.lagJoules.empty())
        work.possibleLag = energy.lagJoules.back();
    work.slotted = slotsOf(run, index, energy, clock);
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

/// A log that measures no energy, such as a table of temperatures, must not make the run's energy incomplete by ending
/// early.
void chooseSamplersThatBear(const Run& run, RunSummary& summary, std::vector<SamplerWork>& work)
{
    const bool hasEnergy = summary.devicesInEnergy() > 0;
    for (size_t index = 0; index < run.samplers.size(); ++index) {
        SamplerSummary& figures = summary.samplers[index];
        const Sampler& sampler = run.samplers[index];
        const bool isBystander = hasEnergy && sampler.isFromLog && !meterOf(sampler);
        figures.bearsOnFigures = figures.isCounted && !isBystander;
        if (isBystander)
            work[index].warnings.clear();
    }
}

void judgeSensorWindows(const Run& run, RunSummary& summary, const std::vector<SamplerWork>& work)
{
    Phase whole{.energy = summary.energy};
    bool isRange = false;
    for (size_t index = 0; index < run.samplers.size(); ++index) {
        const PowerSensor& sensor = run.samplers[index].sensor;
        const SamplerSummary& figures = summary.samplers[index];
        if (!figures.isCounted || figures.energyMethod != EnergyCurve::Method::PowerIntegral)
            continue;
        summary.shortestTrustedStretch = std::max(summary.shortestTrustedStretch, shortestTrustedStretch(sensor));
        whole.possibleLag += work[index].possibleLag;
        isRange |= sensor.pending.has_value();
    }
    summary.isTooShort = isRange && (summary.duration < summary.shortestTrustedStretch || isBlurredByUnknownLag(whole));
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
        if (sampler.bearsOnFigures)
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
    return {.times = Values{covered.low, covered.high}, .events = longest.events, .spans = longest.spans};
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
        const bool bears = summary.samplers[index].bearsOnFigures;
        // Such a sampler is skipped, so that it is not counted among the devices that lack a phase.
        if (!bears && work[index].phases.empty())
            continue;
        phases.push_back(std::move(work[index].phases));
        spans.push_back(std::move(work[index].spans));
        for (std::vector<Phase>* list : {&phases.back(), &spans.back()}) {
            for (Phase& phase : *list) {
                if (!bears)
                    phase = {
                        .name = phase.name, .count = phase.count, .start = phase.start, .duration = phase.duration};
                if (!canSplitEnergy)
                    phase.energy.reset();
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
            completeness.doubtBoth(warning.problem.isEmpty() ? warning.message : warning.problem);
    }
    return completeness;
}

void judgeStages(const Run& run, RunSummary& summary)
{
    if (run.stages.empty())
        return;
    for (Phase& stage : summary.phases) {
        const Phase::Outcome outcome = stage.outcome();
        if (outcome == Phase::Outcome::Failed)
            stage.completeness.doubtBoth(u"the stage %1 failed"_s.arg(stage.name));
        else if (outcome == Phase::Outcome::Skipped)
            stage.completeness.doubtBoth(u"the stage %1 was skipped"_s.arg(stage.name));
        else if (outcome == Phase::Outcome::Pending)
            stage.completeness.doubtBoth(u"the stage %1 had not ended"_s.arg(stage.name));
        else if (!stage.duration && !run.statedDuration)
            summary.completeness.doubtBoth(
                u"there is no total time, and the stage %1 has no wall time to add to one"_s.arg(stage.name));
        if (outcome != Phase::Outcome::Skipped)
            summary.completeness.add(stage.completeness);
        // The run may well state its own time.
        if (!stage.duration && !stage.cpuTime && !stage.peakMemoryMb)
            stage.completeness.doubtBoth(u"the stage %1 has no figures"_s.arg(stage.name));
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
    // A stage that has ended is complete, even if the file was cut later.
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

void doubtAllEnergies(RunSummary& summary, const QString& reason)
{
    summary.completeness.doubtEnergy(reason);
    for (std::vector<Phase>* phases : {&summary.phases, &summary.spans}) {
        for (Phase& phase : *phases)
            phase.completeness.doubtEnergy(reason);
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
    if (const Sampler& copy = run.samplers[shared.copies.front()]; copy.isFromLog)
        doubtAllEnergies(summary, ofDevice(copy, u"it repeats the log of the rank before it"_s));
    summary.warnings.insert(
        summary.warnings.begin(),
        {WarningKind::RepeatedDevice, 0,
         u"ranks have recorded the same device, as their power has the very same noise (%1 repeats the rank before it); counted once, the energy is %2, so give --ranks-per-node %3"_s
             .arg(deviceName(run.samplers[shared.copies.front()]), quantityText(once, u"J"_s),
                  QString::number(shared.ranksPerNode)),
         run.sources.size() == 1 ? run.sources.front().path : run.label});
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

Phase asOnePhase(const Run& run, const RunSummary& summary)
{
    return {.duration = summary.duration,
            .energy = summary.energy,
            .status = runStatus(run),
            .waste = summary.ledger.wastedJoules(),
            .isTooShort = summary.isTooShort,
            .completeness = summary.completeness};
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
    const SlotClock clock(run);
    parallelFor(work.size(),
                [&](size_t index) { summary.samplers[index] = summariseSampler(run, index, clock, work[index]); });

    chooseCountedSamplers(run, summary);
    chooseSamplersThatBear(run, summary, work);
    addTotals(run, summary);
    judgeSensorWindows(run, summary, work);
    if (run.stages.empty())
        addPhasesOfSamplers(run, work, summary);
    else
        addStages(run, summary);
    summary.notes += energyNotes(run, summary);

    if (run.statedDuration)
        summary.duration = run.statedDuration;
    if (run.statedEnergy) {
        summary.energy = run.statedEnergy;
        summary.energyScope = run.statedEnergyScope;
        summary.energyKinds.clear();
    }
    judgeRun(run, summary);
    warnOfSharedNodes(run, summary);
    std::vector<SlottedDevice> slotted(work.size());
    std::ranges::transform(work, slotted.begin(), [](SamplerWork& each) { return std::move(each.slotted); });
    bookLedger(run, summary, std::move(slotted), clock);
    summary.shownPhases = phasesByFamily(run, summary);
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
