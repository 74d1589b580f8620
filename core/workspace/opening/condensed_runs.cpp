#include "core/workspace/opening/condensed_runs.h"

#include "core/model/parallel.h"
#include "core/opening/device_titles.h"
#include "core/opening/histories.h"
#include "core/workspace/run_factors.h"

namespace hws {
namespace {

Column endsOf(const Column& column)
{
    return column.size() > 2 ? Column{column.front(), column.back()} : column;
}

/// Leaves what a row of a fleet shows. The first sampler stays for the run's time on the wall clock.
void keepOnlyLedger(Run& run, RunSummary& summary)
{
    // A device's name depends on the others, which are about to go.
    titleDevices(run);
    std::vector<Sampler> kept;
    std::map<size_t, size_t> places;
    const auto keep = [&](size_t index) {
        if (const auto [known, isNew] = places.try_emplace(index, kept.size()); !isNew)
            return known->second;
        const Sampler& whole = run.samplers[index];
        kept.push_back({.device = whole.device,
                        .hardware = whole.hardware,
                        .originNs = whole.originNs,
                        .timeBase = whole.timeBase,
                        .times = whole.times});
        return kept.size() - 1;
    };
    if (!run.samplers.empty())
        keep(0);
    Ledger ledger = std::move(summary.ledger);
    for (Ledger::Entry& entry : ledger.entries)
        std::ranges::transform(entry.waitsFor, entry.waitsFor.begin(), keep);
    ledger.devices = std::vector<Ledger::Device>();
    kept.shrink_to_fit();
    run.samplers = std::move(kept);
    run.warnings = std::vector<Warning>();
    summary = {.duration = summary.duration,
               .energy = summary.energy,
               .completeness = summary.completeness,
               .samplers = std::vector<SamplerSummary>(run.samplers.size()),
               .ledger = std::move(ledger),
               .warnings = std::move(summary.warnings),
               .intensity = summary.intensity};
}

std::shared_ptr<const RunSummary> condense(Run& run, const OpenRequest& request, bool isOfFleet)
{
    auto summary = std::make_shared<RunSummary>(summarise(run));
    summary->intensity = intensityOf(run, *summary, request.settings, request.load);
    summary->ledger.dropStretches();
    for (Sampler& sampler : run.samplers) {
        sampler.times = endsOf(sampler.times);
        sampler.resumptions.clear();
        for (Series& series : sampler.series) {
            series.values = endsOf(series.values);
            series.leaps.clear();
        }
    }
    run.programOutput.clear();
    run.programLog.reset();
    if (run.io)
        run.io->operations = {};
    if (isOfFleet)
        keepOnlyLedger(run, *summary);
    return summary;
}

/// `result` has no runs afterwards.
std::vector<LoadedRun> loadTogether(Plan plan, const OpenRequest& request, bool isOfFleet, LoadProgress* progress,
                                    LoadResult& result)
{
    using Place = std::pair<QString, int>;
    std::mutex mutex;
    std::map<Place, std::shared_ptr<const RunSummary>> summaries;
    const Condense atOnce = [&](Run& run) {
        std::shared_ptr<const RunSummary> summary = condense(run, request, isOfFleet);
        const std::scoped_lock lock(mutex);
        summaries[{run.sources.front().path, run.occurrence}] = std::move(summary);
    };
    result = loadPlan(std::move(plan), request.load, progress, atOnce);
    std::vector<LoadedRun> loaded(result.runs.size());
    parallelFor(loaded.size(), [&](size_t index) {
        const RunPtr& whole = result.runs[index];
        if (const auto known = summaries.find({whole->sources.front().path, whole->occurrence});
            known != summaries.end()) {
            loaded[index] = {whole, known->second};
            return;
        }
        auto run = std::make_shared<Run>(*whole);
        loaded[index] = {run, condense(*run, request, isOfFleet)};
    });
    result.runs.clear();
    return loaded;
}

/// An option that only some input has to meet, events that several share, and a history must see all runs at once.
bool mayLoadApart(const Plan& plan, const LoadOptions& options)
{
    return plan.namedColumns.isEmpty() && options.log.eventFiles.empty() && options.metrics.isEmpty() &&
           options.devices.isEmpty() && options.ranks.empty() && !mayHoldHistory(plan);
}

std::vector<LoadedRun> loadInBatches(Plan plan, const OpenRequest& request, bool isOfFleet, LoadProgress* progress,
                                     LoadResult& result)
{
    if (!mayLoadApart(plan, request.load))
        return loadTogether(std::move(plan), request, isOfFleet, progress, result);
    // A run of several files keeps its samples until it is assembled, so only so many are read at a time.
    const size_t batchSize = 32 * workerCount();
    result = {.notes = plan.notes, .errors = plan.errors, .warnings = plan.warnings};
    std::vector<LoadedRun> loaded;
    loaded.reserve(plan.runs.size());
    for (size_t first = 0; first < plan.runs.size(); first += batchSize) {
        Plan batch;
        std::ranges::move(std::span(plan.runs).subspan(first, std::min(batchSize, plan.runs.size() - first)),
                          std::back_inserter(batch.runs));
        LoadResult part;
        std::ranges::move(loadTogether(std::move(batch), request, isOfFleet, progress, part),
                          std::back_inserter(loaded));
        std::ranges::move(part.repeats, std::back_inserter(result.repeats));
        std::ranges::move(part.errors, std::back_inserter(result.errors));
        std::ranges::move(part.warnings, std::back_inserter(result.warnings));
        std::ranges::move(part.foreign, std::back_inserter(result.foreign));
        result.settings += part.settings;
        result.notes += part.notes;
    }
    return loaded;
}

} // namespace

std::vector<LoadedRun> loadCondensed(Plan plan, const OpenRequest& request, LoadProgress* progress, LoadResult& result)
{
    constexpr size_t fewestOfFleet = 50;
    if (request.keepsOnlyLedgers && plan.runs.size() >= fewestOfFleet) {
        // Many files may turn out to be the parts of one run, whose ledger shows its devices.
        std::vector<LoadedRun> fleet = loadInBatches(plan, request, true, progress, result);
        if (fleet.size() != 1 || !result.errors.empty())
            return fleet;
    }
    return loadInBatches(std::move(plan), request, false, progress, result);
}

} // namespace hws
