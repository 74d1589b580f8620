#include "core/readers/loader.h"

#include "core/model/parallel.h"
#include "core/readers/clustercockpit/job_archive.h"
#include "core/readers/events_file.h"
#include "core/readers/folders.h"
#include "core/readers/job_options.h"
#include "core/readers/join/join.h"
#include "core/readers/wanted_ranks.h"

#include <QDir>
#include <QFileInfo>

#include "core/readers/formulas/derived_series.h"
#include "core/readers/growing/growing_files.h"
#include <set>

namespace hws {
namespace {

/// Logs and compressed files count in a folder only where it holds no other recording, or where it is joined.
void readFiles(std::vector<FileJob>& jobs, const LoadOptions& options, LoadProgress* progress)
{
    const auto isChoosy = [](const FileJob& job) { return !job.folder.isEmpty() && !job.source.isJoined; };
    QStringList paths;
    for (const FileJob& job : jobs)
        paths << job.source.path;
    const auto comesWithItsData = [&](const FileJob& job) { return isMetaOfListedJob(job.source.path, paths); };
    parallelFor(jobs.size(), [&](size_t index) {
        readFile(jobs[index], options, progress, isChoosy(jobs[index]) || comesWithItsData(jobs[index]));
    });

    std::set<QString> withRecordings;
    for (const FileJob& job : jobs) {
        if (isChoosy(job) && !job.isForeign)
            withRecordings.insert(job.folder);
    }
    const auto mayBeLog = [&](const FileJob& job) { return job.isForeign && !withRecordings.contains(job.folder); };
    std::erase_if(jobs, [&](const FileJob& job) { return mayBeLog(job) && comesWithItsData(job); });
    parallelFor(jobs.size(), [&](size_t index) {
        if (FileJob& job = jobs[index]; isChoosy(job) && mayBeLog(job)) {
            if (progress)
                progress->bytesTotal += job.source.size;
            readFile(job, options, progress, false);
        }
    });
}

std::vector<Run> combineFiles(const FileJob& first, std::vector<std::vector<Run>> files)
{
    if (first.source.job.isEmpty())
        return std::move(files.front());
    if (!first.source.isJoined)
        return mergeRanks(std::move(files));
    std::vector<Run> runs;
    runs.push_back(joinOnWallClock(std::move(files)));
    if (!first.folder.isEmpty())
        runs.front().label = QDir(QDir(first.folder).absolutePath()).dirName();
    return runs;
}

/// A job with a rank that cannot be read gives no run: the other ranks would be numbered wrongly.
void collectRuns(std::span<FileJob> files, std::vector<Run>& runs, LoadResult& result, LoadProgress* progress)
{
    std::vector<std::vector<Run>> parts;
    for (FileJob& file : files) {
        if (file.isForeign)
            result.foreign.push_back(file.source);
        if (file.error)
            result.errors.push_back(*file.error);
        else
            parts.push_back(std::move(file.runs));
    }
    if (parts.size() != files.size())
        return;
    try {
        std::vector<Run> combined = combineFiles(files.front(), std::move(parts));
        for (Run& run : combined) {
            if (Source& source = run.sources.front(); !source.log.eventsFile.isEmpty()) {
                Input events = openCompanion(source, source.log.eventsFile, progress);
                addEventsFrom(events, source.log.timeZone, run);
            }
        }
        std::ranges::move(combined, std::back_inserter(runs));
    } catch (const Error& error) {
        result.errors.push_back(error);
    }
}

/// A column that no input has was misspelt, and a guess would then stand in for it unnoticed.
void refuseUnusedColumns(const std::vector<FileJob>& jobs, const QStringList& named)
{
    QStringList used;
    QStringList offered;
    for (const FileJob& job : jobs) {
        used += job.usedColumns;
        offered += job.offeredColumns;
    }
    offered.removeDuplicates();
    for (const QString& column : named) {
        if (!used.contains(column))
            throw Error(u"no input has a column \"%1\" for that; %2"_s.arg(
                column, offered.isEmpty() ? u"none is a table"_s : u"choose from "_s + listText(offered, 40)));
    }
}

LoadResult loadFiles(std::vector<FileJob> jobs, const LoadOptions& options, LoadProgress* progress, LoadResult result,
                     const QStringList& namedColumns = {})
{
    parallelFor(jobs.size(), [&](size_t index) {
        Source& source = jobs[index].source;
        if (source.embedded.isEmpty() && source.path != standardInputPath) {
            const Source now = Source::at(source.path);
            source.size = now.size;
            source.modified = now.modified;
        }
        if (progress)
            progress->bytesTotal += source.size;
    });
    if (!readOnlyWantedRanks(jobs, options, progress))
        readFiles(jobs, options, progress);
    dropForeignFiles(jobs, result);

    std::vector<Run> runs;
    for (size_t first = 0, end = 0; first < jobs.size(); first = end) {
        const QString& job = jobs[first].source.job;
        for (end = first + 1; end < jobs.size() && !job.isEmpty() && jobs[end].source.job == job;)
            ++end;
        collectRuns(std::span(jobs).subspan(first, end - first), runs, result, progress);
    }
    try {
        if (result.errors.empty())
            refuseUnusedColumns(jobs, namedColumns);
        const std::vector<Formula> formulas = parseFormulas(options.formulas);
        for (Run& run : formulas.empty() ? std::span<Run>() : std::span(runs))
            deriveSeries(run, formulas);
        narrowRuns(runs, options);
    } catch (const Error& error) {
        result.errors.push_back(error);
        return result;
    }
    for (Run& run : runs) {
        assignNodes(run, options.ranksPerNode);
        result.runs.push_back(std::make_shared<const Run>(std::move(run)));
    }
    return result;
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

LoadResult loadPaths(const QStringList& paths, const LoadOptions& options, LoadProgress* progress,
                     const std::function<void(Run&)>& condense)
{
    LoadResult result;
    std::vector<FileJob> jobs = listFiles(paths, result);
    std::erase_if(jobs, [&](const FileJob& job) {
        return !job.folder.isEmpty() && !options.log.eventsFile.isEmpty() &&
               QFileInfo(job.source.path) == QFileInfo(options.log.eventsFile);
    });
    if (options.merge)
        std::ranges::stable_sort(jobs, naturalLess, [](const FileJob& job) { return job.source.path; });
    for (FileJob& job : jobs) {
        job.source.log = options.log;
        job.source.isJoined = options.join;
        if (options.merge || options.join)
            job.source.job =
                &job == &jobs.front() ? QFileInfo(job.source.path).absoluteFilePath() : jobs.front().source.job;
        else
            job.condense = condense;
    }
    return loadFiles(std::move(jobs), options, progress, std::move(result), options.log.namedColumns());
}

LoadResult loadSources(const std::vector<Source>& sources, const LoadOptions& options, LoadProgress* progress)
{
    std::vector<FileJob> jobs;
    jobs.reserve(sources.size());
    LoadResult result;
    for (const Source& source : sources) {
        // Reading a pipe again would wait for ever.
        const QFileInfo file(source.path);
        const bool isPipe = source.path == standardInputPath || (file.exists() && !file.isFile());
        if (source.embedded.isEmpty() && isPipe && !(options.growing && options.growing->holdsPipe(source.path)))
            result.errors.emplace_back(source.path, 0, u"this is no ordinary file, so it cannot be read again"_s);
        else
            jobs.push_back({.source = source});
    }
    return loadFiles(std::move(jobs), options, progress, std::move(result));
}

} // namespace hws
