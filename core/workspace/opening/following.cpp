#include "core/workspace/opening/following.h"

#include "core/analysis/grown_summary.h"
#include "core/opening/growing/growing_files.h"
#include "core/opening/growing/splice.h"
#include "core/readers/formulas/derived_series.h"
#include "core/workspace/output/compression.h"

#include <cmath>

namespace hws {
namespace {

size_t sampleCountOf(const Run& run)
{
    size_t samples = 0;
    for (const Sampler& sampler : run.samplers)
        samples += sampler.times.size();
    return samples;
}

/// The ledger and the findings take the whole run to work out, so a large run renews them less often.
double secondsBetweenFreshSummaries(const Run& run)
{
    constexpr double samplesForEachSecond = 20'000;
    return std::clamp(std::ceil(double(sampleCountOf(run)) / samplesForEachSecond), 2.0, 60.0);
}

/// Whole rounds, so that devices which are told apart by their order keep their names.
qsizetype linesToRepeat(const Run& run)
{
    constexpr size_t rounds = 16;
    const size_t devices = std::max<size_t>(run.samplers.size(), 1);
    const size_t lines = rounds * devices + sampleCountOf(run) % devices;
    return qsizetype(lines);
}

std::optional<Run> readEnd(const QByteArray& text, const Run& run, LoadOptions options)
{
    Source source{.path = run.sources.front().path, .embedded = compressed(text, 0), .log = run.sources.front().log};
    source.log.eventFiles.clear();
    source.log.phaseRules.clear();
    options.formulas.clear();
    options.metrics.removeIf([](const QString& metric) { return metric.section(u'.', 0, 0) == u"derived"; });
    const LoadResult result = loadSources({source}, options);
    if (result.runs.size() != 1)
        return std::nullopt;
    Run end = *result.runs.front();
    return orderLike(end, run) ? std::optional(std::move(end)) : std::nullopt;
}

std::optional<LoadedRun> grownRun(const OpenRun& open, const Growth& growth, const LoadOptions& options)
{
    const std::optional<Run> before = readEnd(growth.before, *open.run, options);
    const std::optional<Run> after = readEnd(growth.after, *open.run, options);
    if (!before || !after)
        return std::nullopt;
    std::optional<Run> run = spliced(*open.run, *before, *after);
    if (!run)
        return std::nullopt;
    run->sources = {growth.source};
    if (!options.formulas.isEmpty())
        deriveSeries(*run, parseFormulas(options.formulas));
    std::optional<RunSummary> summary = grownSummary(*open.summary, summarise(*before), summarise(*after));
    const auto period = [seconds = secondsBetweenFreshSummaries(*run)](const RunSummary& of) {
        return std::floor(of.duration.value_or(0) / seconds);
    };
    if (!summary || period(*summary) != period(*open.summary))
        summary = summarise(*run);
    summary->keptTotalPower = open.summary->keptTotalPower;
    return LoadedRun{std::make_shared<const Run>(std::move(*run)),
                     std::make_shared<const RunSummary>(std::move(*summary))};
}

} // namespace

std::vector<LoadedRun> readWhatHasGrown(const Workspace& workspace, LoadProgress* progress)
{
    const LoadOptions& options = workspace.loadOptions;
    std::map<QString, std::vector<const OpenRun*>> runsByPath;
    for (const OpenRun& open : workspace.runs) {
        for (const Source& source : open.run->sources)
            runsByPath[source.path].push_back(&open);
    }
    std::vector<LoadedRun> grown;
    std::set<QString> toReadAgain;
    for (const auto& [path, runs] : runsByPath) {
        const Run& run = *runs.front()->run;
        const Growth growth =
            options.growing->look(*std::ranges::find(run.sources, path, &Source::path), linesToRepeat(run), progress);
        // The job's log has grown too, and its new lines may change what the old ones mean.
        const bool hasLog = std::ranges::any_of(run.sources.front().companions, &Source::isProgramLog);
        // The lone log of a recorded job is joined too: it is cut to the job, and does not end as its file does.
        const bool canSplice = growth.kind == Growth::Kind::Appended && runs.size() == 1 && run.sources.size() == 1 &&
                               !hasLog && !run.sources.front().isJoined;
        if (std::optional<LoadedRun> longer = canSplice ? grownRun(*runs.front(), growth, options) : std::nullopt) {
            grown.push_back(std::move(*longer));
        } else if (growth.kind != Growth::Kind::None) {
            for (const OpenRun* open : runs)
                std::ranges::transform(open->run->sources, std::inserter(toReadAgain, toReadAgain.end()),
                                       &Source::path);
        }
    }
    std::vector<Source> sources = workspace.sources();
    std::erase_if(sources, [&](const Source& source) { return !toReadAgain.contains(source.path); });
    if (!sources.empty())
        std::ranges::move(withSummaries(loadSources(sources, options, progress).runs), std::back_inserter(grown));
    return grown;
}

std::optional<Range> newestStretch(const Workspace& workspace, Range wholeTime)
{
    constexpr double leastSeconds = 60;
    constexpr double leastSamples = 120;
    double span = leastSeconds;
    for (const OpenRun* open : workspace.selectedRuns()) {
        if (const std::optional<size_t> longest = open->summary->timelineSampler) {
            const Column& times = open->run->samplers[*longest].times;
            // Rounded, so that the width holds still.
            const double minutes = leastSamples * (times.back() - times.front()) / double(times.size()) / 60;
            span = std::max(span, 60 * std::round(minutes));
        }
    }
    return wholeTime.span() > span ? std::optional(Range{wholeTime.high - span, wholeTime.high}) : std::nullopt;
}

} // namespace hws
