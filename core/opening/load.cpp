#include "core/opening/load.h"

#include "core/model/parallel.h"
#include "core/opening/histories.h"
#include "core/opening/wanted_ranks.h"

#include <QFileInfo>
#include <QSet>

namespace hws {
namespace {

/// Its run is whole as soon as the file is read.
bool needsNoAssembly(const PlannedRun& run, const LoadOptions& options)
{
    const PlannedFile& file = run.files.front();
    return run.losses.empty() && file.source.job.isEmpty() && file.source.log.eventFiles.empty() &&
           file.source.log.phaseRules.isEmpty() && options.formulas.isEmpty() && options.metrics.isEmpty() &&
           options.devices.isEmpty() && options.ranks.empty() && options.ranksPerNode == 0;
}

/// The place of a file then does not tell its rank.
bool mayHaveNodesOfSeveralLogs(const PlannedRun& run)
{
    QSet<QString> folders;
    for (const PlannedFile& file : run.files)
        folders.insert(QFileInfo(file.source.path).path());
    return folders.size() > 1 && folders.size() < std::ssize(run.files);
}

void noteSizes(Plan& plan, LoadProgress* progress)
{
    parallelFor(plan.runs.size(), [&](size_t run) {
        for (PlannedFile& file : plan.runs[run].files) {
            Source& source = file.source;
            if (file.small) {
                source.size = file.small->size;
                source.modified = file.small->modified;
            } else if (source.embedded.isEmpty() && source.path != standardInputPath) {
                const Source now = Source::at(source.path);
                source.size = now.size;
                source.modified = now.modified;
            }
            if (progress)
                progress->bytesTotal += source.size;
        }
    });
}

/// For each planned run, its files.
std::vector<std::vector<ReadFile>> readAll(const Plan& plan, const LoadOptions& options, LoadProgress* progress,
                                           const Condense& condense)
{
    std::vector<std::vector<ReadFile>> read(plan.runs.size());
    std::vector<std::tuple<const PlannedRun*, const PlannedFile*, ReadFile*>> toRead;
    for (size_t run = 0; run < read.size(); ++run) {
        const std::vector<PlannedFile>& files = plan.runs[run].files;
        if (!mayHaveNodesOfSeveralLogs(plan.runs[run]))
            read[run] = readOnlyWantedRanks(plan.runs[run], options, progress);
        if (!read[run].empty())
            continue;
        read[run].resize(files.size());
        for (size_t file = 0; file < files.size(); ++file)
            toRead.emplace_back(&plan.runs[run], &files[file], &read[run][file]);
    }
    parallelFor(toRead.size(), [&](size_t index) {
        const auto [run, planned, file] = toRead[index];
        *file = readFile(*planned, options, progress);
        if (condense && needsNoAssembly(*run, options))
            std::ranges::for_each(file->runs, condense);
    });
    combineHistories(read, progress);
    return read;
}

} // namespace

std::vector<Warning> leftOutOf(const LoadResult& result)
{
    std::vector<Warning> leftOut = result.warnings;
    for (const Error& error : result.errors) {
        const auto source = std::ranges::find(result.foreign, error.file(), &Source::path);
        if (source == result.foreign.end() || source->size == 0)
            leftOut.push_back({WarningKind::Unreadable, error.line(), error.message(), error.file()});
    }
    return leftOut;
}

Plan planInputs(const std::vector<InputGroup>& groups, const LoadOptions& options, LoadProgress* progress)
{
    Plan plan;
    plan.namedColumns = options.log.namedColumns();
    for (const InputGroup& group : groups) {
        std::vector<LookedInput> inputs(size_t(group.paths.size()));
        parallelFor(inputs.size(),
                    [&](size_t index) { inputs[index] = lookAt(group.paths[qsizetype(index)], options, progress); });
        addToPlan(plan, inputs, group.repeat, options);
    }
    return plan;
}

LoadResult loadPlan(Plan plan, const LoadOptions& options, LoadProgress* progress, const Condense& condense)
{
    noteSizes(plan, progress);
    return assemble(plan, readAll(plan, options, progress, condense), options, progress);
}

LoadResult loadPaths(const QStringList& paths, const LoadOptions& options, LoadProgress* progress)
{
    return loadPlan(planInputs({InputGroup{paths}}, options, progress), options, progress);
}

LoadResult loadSources(const std::vector<Source>& sources, const LoadOptions& options, LoadProgress* progress)
{
    return loadPlan(planOfSources(sources, options), options, progress);
}

} // namespace hws
