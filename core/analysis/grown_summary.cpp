#include "core/analysis/grown_summary.h"

#include "core/analysis/ledger/booking.h"

namespace hws {
namespace {

/// Adds `after` minus `before` to `total`. Returns false if some of the three are known and others are not.
bool addGrowth(std::optional<double>& total, std::optional<double> before, std::optional<double> after)
{
    if (total && before && after)
        *total += *after - *before;
    return total.has_value() == before.has_value() && total.has_value() == after.has_value();
}

std::optional<double> weightedPower(const SamplerSummary& sampler)
{
    return sampler.meanPower ? std::optional(*sampler.meanPower * sampler.duration.value_or(0)) : std::nullopt;
}

bool growSampler(SamplerSummary& sampler, const SamplerSummary& before, const SamplerSummary& after)
{
    std::optional<double> weighted = weightedPower(sampler);
    if (sampler.energyMethod != after.energyMethod || before.energyMethod != after.energyMethod ||
        !addGrowth(weighted, weightedPower(before), weightedPower(after)) ||
        !addGrowth(sampler.duration, before.duration, after.duration) ||
        !addGrowth(sampler.energy, before.energy, after.energy) ||
        !addGrowth(sampler.powerIntegral, before.powerIntegral, after.powerIntegral))
        return false;
    if (const double seconds = sampler.duration.value_or(0); weighted && seconds > 0)
        sampler.meanPower = *weighted / seconds;
    if (sampler.powerRange && after.powerRange)
        sampler.powerRange = sampler.powerRange->united(*after.powerRange);
    return true;
}

} // namespace

std::optional<RunSummary> grownSummary(RunSummary summary, const RunSummary& before, const RunSummary& after)
{
    if (summary.phases.size() > 1 || !summary.spans.empty() ||
        before.completeness.isComplete() != after.completeness.isComplete() ||
        !std::ranges::equal(before.warnings, after.warnings, {}, &Warning::kind, &Warning::kind) ||
        !addGrowth(summary.energy, before.energy, after.energy))
        return std::nullopt;
    for (size_t index = 0; index < summary.samplers.size(); ++index) {
        SamplerSummary& sampler = summary.samplers[index];
        if (!growSampler(sampler, before.samplers[index], after.samplers[index]))
            return std::nullopt;
        summary.duration = std::max(summary.duration, sampler.duration);
        if (sampler.peakPower() > summary.samplers[summary.peakSampler.value_or(index)].peakPower())
            summary.peakSampler = index;
    }
    summary.meanPower = Phase{.duration = summary.duration, .energy = summary.energy}.meanPower();
    extendLedger(summary, before, after);
    for (std::vector<Phase>* phases : {&summary.phases, &summary.shownPhases}) {
        for (Phase& phase : *phases) {
            phase.duration = summary.duration;
            phase.energy = summary.energy;
            phase.waste = summary.ledger.wastedJoules();
        }
    }
    for (PhaseStretch& stretch : summary.timeline)
        stretch.range.high = stretch.range.low + summary.duration.value_or(0);
    summary.energies = std::make_shared<CumulativeEnergies>();
    return summary;
}

} // namespace hws
