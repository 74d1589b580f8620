#include "core/analysis/energy/run_intensity.h"

#include "core/analysis/occurrences.h"
#include "core/analysis/phases.h"
#include "core/model/time_text.h"
#include "core/opening/wall_clock.h"

#include <QFileInfo>

namespace hws {
namespace {

std::span<const GridIntensity::Step> stepsDuring(const GridIntensity& grid, Range time)
{
    using Step = GridIntensity::Step;
    const auto first =
        std::ranges::upper_bound(grid.steps, time.low, {}, [](const Step& step) { return step.time.high; });
    return {first, std::ranges::lower_bound(first, grid.steps.end(), time.high, {},
                                            [](const Step& step) { return step.time.low; })};
}

QString momentText(const GridIntensity& grid, double time)
{
    if (!grid.isDated)
        return quantityText(time, u"s"_s);
    return utcText(time);
}

/// Empty where the table covers that time.
QString uncoveredText(const GridIntensity& grid, Range time)
{
    constexpr double stampError = 0.002;
    double covered = time.low;
    for (const GridIntensity::Step& step : stepsDuring(grid, time)) {
        if (step.time.low <= covered + stampError)
            covered = step.time.high;
    }
    if (covered + stampError >= time.high && !stepsDuring(grid, time).empty())
        return {};
    return u"%1 does not cover the run from %2 to %3: it has no carbon intensity for %4"_s.arg(
        QFileInfo(grid.path).fileName(), momentText(grid, time.low), momentText(grid, time.high),
        momentText(grid, covered));
}

struct WeightedIntensity {
    double joules = 0;
    double weighted = 0;

    void add(const WeightedIntensity& other)
    {
        joules += other.joules;
        weighted += other.weighted;
    }
};

/// `origin` is the sampler's time 0 among the times of the grid.
WeightedIntensity weigh(const Sampler& sampler, const EnergyCurve& curve, Range range, const GridIntensity& grid,
                        double origin)
{
    WeightedIntensity sum;
    for (const GridIntensity::Step& step : stepsDuring(grid, range.shifted(origin))) {
        const Range own = step.time.shifted(-origin);
        const double joules =
            curve.between(sampler.times, {std::max(own.low, range.low), std::min(own.high, range.high)}).value_or(0);
        sum.add({joules, joules * step.gramsPerKwh});
    }
    return sum;
}

QString undatedText(const GridIntensity& grid)
{
    return u"%1 goes by date, and the run has none; give --carbon a number"_s.arg(QFileInfo(grid.path).fileName());
}

/// For a run whose file states the energy, and no power over time.
RunIntensity steadyIntensity(const Run& run, const RunSummary& summary, const GridIntensity& grid)
{
    const std::optional<double> start = grid.isDated ? startOfRun(run) : 0;
    if (!start)
        return {.problem = undatedText(grid)};
    const Range time{*start, *start + summary.duration.value_or(0)};
    if (QString problem = uncoveredText(grid, time); !problem.isEmpty())
        return {.problem = std::move(problem)};
    const auto [lowest, highest] = std::ranges::minmax(stepsDuring(grid, time), {}, &GridIntensity::Step::gramsPerKwh);
    if (lowest.gramsPerKwh != highest.gramsPerKwh)
        return {.problem =
                    u"the carbon intensity changes during the run, which has no power over time; give a number"_s};
    return {.ofRun = lowest.gramsPerKwh};
}

} // namespace

RunIntensity intensityDuring(const Run& run, const RunSummary& summary, const GridIntensity& grid)
{
    const PhaseFamilies families(summary.phases);
    WeightedIntensity whole;
    QHash<std::pair<QString, bool>, WeightedIntensity> stretches;
    for (size_t index = 0; index < run.samplers.size(); ++index) {
        const Sampler& sampler = run.samplers[index];
        if (!summary.samplers[index].isCounted || !summary.samplers[index].energy)
            continue;
        const EnergyCurve curve = energyCurve(sampler);
        if (curve.joules.empty() || !sampler.isTimed())
            return steadyIntensity(run, summary, grid);
        if (grid.isDated && !sampler.originNs)
            return {.problem = undatedText(grid)};
        const double origin = grid.isDated ? double(*sampler.originNs) / 1e9 : 0;
        if (QString problem = uncoveredText(grid, sampler.sampledRange()->shifted(origin)); !problem.isEmpty())
            return {.problem = std::move(problem)};
        whole.add(weigh(sampler, curve, *sampler.sampledRange(), grid, origin));
        for (const PhaseStretch& stretch : phaseStretches(sampler)) {
            const WeightedIntensity part = weigh(sampler, curve, stretch.range, grid, origin);
            stretches[{stretch.name, stretch.isSpan}].add(part);
            if (const QString family = families.of(stretch.name); family != stretch.name)
                stretches[{family, stretch.isSpan}].add(part);
        }
    }
    if (whole.joules <= 0)
        return steadyIntensity(run, summary, grid);
    RunIntensity intensity{.ofRun = whole.weighted / whole.joules};
    for (auto each = stretches.cbegin(); each != stretches.cend(); ++each) {
        const auto& [name, isSpan] = each.key();
        // A phase keeps a name that a span has too.
        if (each->joules > 0 && !(isSpan && stretches.contains({name, false})))
            intensity.ofPhases.insert(name, each->weighted / each->joules);
    }
    return intensity;
}

} // namespace hws
