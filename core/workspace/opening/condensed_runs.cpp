#include "core/workspace/opening/condensed_runs.h"

#include "core/model/parallel.h"
#include "core/workspace/run_factors.h"

namespace hws {
namespace {

Column endsOf(const Column& column)
{
    return column.size() > 2 ? Column{column.front(), column.back()} : column;
}

std::shared_ptr<const RunSummary> condense(Run& run, const OpenRequest& request)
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
    return summary;
}

} // namespace

std::vector<LoadedRun> loadCondensed(Plan plan, const OpenRequest& request, LoadProgress* progress, LoadResult& result)
{
    using Place = std::pair<QString, int>;
    std::mutex mutex;
    std::map<Place, std::shared_ptr<const RunSummary>> summaries;
    const Condense atOnce = [&](Run& run) {
        std::shared_ptr<const RunSummary> summary = condense(run, request);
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
        loaded[index] = {run, condense(*run, request)};
    });
    return loaded;
}

} // namespace hws
