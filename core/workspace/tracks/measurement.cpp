#include "core/workspace/tracks/measurement.h"

#include "core/workspace/tracks/track_tree.h"

namespace hws {
namespace {

std::vector<Meter> selectedTotals(const Workspace& workspace, const Catalog& catalog)
{
    std::vector<Meter> meters;
    for (size_t run = 0; run < workspace.runs.size(); ++run) {
        if (Meter meter = workspace.runs[run].selected ? totalMeter(workspace, catalog, run) : Meter();
            !meter.charts.empty())
            meters.push_back(std::move(meter));
    }
    return meters;
}

} // namespace

Meter totalMeter(const Workspace& workspace, const Catalog& catalog, size_t run)
{
    const OpenRun& open = workspace.runs[run];
    Meter meter{workspace.isComparison() ? open.label : u"Total"_s,
                run,
                {},
                open.summary->completeness.energyDoubt.isEmpty(),
                open.summary->shortestTrustedStretch};
    for (size_t chart = 0; chart < catalog.charts.size(); ++chart) {
        for (const Catalog::CurveRef& curve :
             std::ranges::equal_range(catalog.charts[chart].curves, run, {}, &Catalog::CurveRef::run)) {
            const Sampler& sampler = open.run->samplers[curve.sampler];
            const SamplerSummary& figures = open.summary->samplers[curve.sampler];
            meter.isComplete &= !figures.isCounted || !sampler.untimedJoules || meterOf(sampler);
            if (figures.isCounted && figures.energy && sampler.isTimed() &&
                &sampler.series[curve.series] == meterOf(sampler))
                meter.charts.push_back(chart);
        }
    }
    return meter;
}

std::vector<Meter> metersOf(const Workspace& workspace, const Catalog& catalog)
{
    std::vector<Meter> meters = selectedTotals(workspace, catalog);
    meters.resize(std::min(meters.size(), mostMeasuredRuns));
    if (meters.size() == 1)
        std::ranges::move(deviceMeters(workspace, catalog, meters.front()), std::back_inserter(meters));
    return meters;
}

size_t unmeasuredRunCount(const Workspace& workspace, const Catalog& catalog)
{
    return std::max(selectedTotals(workspace, catalog).size(), mostMeasuredRuns) - mostMeasuredRuns;
}

std::vector<Meter> deviceMeters(const Workspace& workspace, const Catalog& catalog, const Meter& total)
{
    if (total.charts.size() == 1 || total.charts.size() > mostCurvesInTrack)
        return {};
    std::vector<Meter> meters;
    meters.reserve(total.charts.size());
    for (const size_t chart : total.charts) {
        const auto curve = std::ranges::find(catalog.charts[chart].curves, total.run, &Catalog::CurveRef::run);
        meters.push_back(
            {catalog.devices[catalog.charts[chart].device].title(), total.run, std::vector{chart},
             workspace.runs[total.run].summary->samplers[curve->sampler].completeness.energyDoubt.isEmpty(),
             total.shortestTrustedStretch});
    }
    return meters;
}

QString Measurement::text() const
{
    return quantityText(joules, u"J"_s) + u" · "_s + quantityText(meanWatts, u"W"_s) +
           (isComplete ? QString() : u" (may be incomplete)"_s) + (isTooShort ? u" (too short to trust)"_s : QString());
}

Measurement measure(const Workspace& workspace, const Catalog& catalog, const Meter& meter, Range time)
{
    const OpenRun& open = workspace.runs[meter.run];
    Measurement result{.isComplete = meter.isComplete, .isTooShort = time.span() < meter.shortestTrustedStretch};
    std::optional<Range> recorded;
    for (const size_t chart : meter.charts) {
        const auto curve = std::ranges::find(catalog.charts[chart].curves, meter.run, &Catalog::CurveRef::run);
        const Sampler& sampler = open.run->samplers[curve->sampler];
        const double offset = catalog.timeAxis.offset(sampler);
        const Range own = sampler.sampledRange()->shifted(offset);
        const std::optional<double> joules =
            own.overlap(time) < 0
                ? std::nullopt
                : open.summary->energies->between(sampler, sampler.series[curve->series], time.shifted(-offset));
        if (joules) {
            result.joules = result.joules.value_or(0) + *joules;
            recorded = recorded.value_or(own).united(own);
        }
    }
    if (recorded && recorded->overlap(time) > 0)
        result.meanWatts = *result.joules / recorded->overlap(time);
    return result;
}

} // namespace hws
