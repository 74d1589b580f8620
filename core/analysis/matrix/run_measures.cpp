#include "core/analysis/findings/run_findings.h"
#include "core/analysis/matrix/campaign.h"
#include "core/analysis/matrix/figure_table.h"

#include <cmath>
#include <limits>

namespace hws {
namespace {

constexpr double unmeasured = std::numeric_limits<double>::quiet_NaN();

/// Over the devices that record it.
double meanOverDevices(const Run& run, SeriesRole role)
{
    double sum = 0;
    int count = 0;
    for (const Sampler& sampler : run.samplers) {
        if (const double mean = sampler.isDuplicate ? unmeasured : meanInRole(sampler, role); !std::isnan(mean)) {
            sum += mean;
            ++count;
        }
    }
    return count > 0 ? sum / count : unmeasured;
}

std::vector<PeerMeasure> summaryMeasures(const Campaign& campaign)
{
    std::vector<PeerMeasure> measures = commonMeasures({});
    for (const Campaign::Entry& entry : campaign.entries) {
        const RunSummary& summary = *entry.run->summary;
        const bool hasTime = summary.completeness.timeDoubt.isEmpty();
        measures[0].values.push_back(hasTime ? summary.duration.value_or(unmeasured) : unmeasured);
        measures[1].values.push_back(summary.completeness.energyDoubt.isEmpty() ? summary.energy.value_or(unmeasured)
                                                                                : unmeasured);
        measures[2].values.push_back(summary.completeness.isComplete() ? summary.meanPower.value_or(unmeasured)
                                                                       : unmeasured);
        measures[3].values.push_back(meanOverDevices(*entry.run->run, SeriesRole::Clock));
        measures[4].values.push_back(meanOverDevices(*entry.run->run, SeriesRole::Utilisation));
    }
    return measures;
}

/// Adds the measure when its first value arrives. Only measures from `firstNamed` on are searched, so that a counter
/// named "time" does not overwrite the run's time.
void setTotal(std::vector<PeerMeasure>& measures, size_t firstNamed, const Total& total, size_t entry,
              size_t entryCount)
{
    auto measure = std::ranges::find(measures.begin() + std::ptrdiff_t(firstNamed), measures.end(), total.name,
                                     &PeerMeasure::name);
    if (measure == measures.end())
        measure = measures.insert(measure, {total.name, total.unit, Values(entryCount, unmeasured)});
    measure->values[entry] = total.value.value_or(unmeasured);
}

void addCounters(Campaign& campaign)
{
    const size_t firstCounter = campaign.measures.size();
    const size_t count = campaign.entries.size();
    for (size_t entry = 0; entry < count; ++entry) {
        const Run& run = *campaign.entries[entry].run->run;
        // A cut log does not spoil the totals that it still has. A program that died, or missing intervals, do.
        const bool hasDied = std::ranges::count(run.warnings, WarningKind::Unfinished, &Warning::kind) > 0;
        if (hasDied ||
            (!run.samplers.empty() && !campaign.entries[entry].run->summary->completeness.timeDoubt.isEmpty()))
            continue;
        for (const Total& total : run.totals) {
            if (total.measuresWork)
                setTotal(campaign.measures, firstCounter, total, entry, count);
        }
        for (const Total& ratio : run.ratios)
            setTotal(campaign.details, 0, ratio, entry, count);
    }
}

bool isUnmeasured(const PeerMeasure& measure)
{
    return std::ranges::all_of(measure.values, [](double value) { return std::isnan(value); });
}

void addFigures(Campaign& campaign, const MatrixOptions& options)
{
    for (const FigureRule& rule : parseFigureTable(options.extractTable, options.extractFile)) {
        const bool isTaken =
            std::ranges::find(campaign.measures, rule.name, &PeerMeasure::name) != campaign.measures.end();
        PeerMeasure measure{isTaken ? rule.name + u" (extracted)"_s : rule.name, rule.unit, {}, rule.higherIsBetter};
        for (const Campaign::Entry& entry : campaign.entries)
            measure.values.push_back(extractFigure(rule, *entry.run->run, campaign.warnings).value_or(unmeasured));
        if (isUnmeasured(measure))
            campaign.warnings.push_back({WarningKind::Figure, 0,
                                         u"%1 was found in no run; check its regex"_s.arg(rule.name),
                                         options.extractFile});
        else
            (rule.isTested ? campaign.measures : campaign.details).push_back(std::move(measure));
    }
}

} // namespace

void measureRuns(Campaign& campaign, const MatrixOptions& options)
{
    campaign.measures = summaryMeasures(campaign);
    addCounters(campaign);
    campaign.measures.erase(std::remove_if(campaign.measures.begin() + 1, campaign.measures.end(), isUnmeasured),
                            campaign.measures.end());
    addFigures(campaign, options);
}

} // namespace hws
