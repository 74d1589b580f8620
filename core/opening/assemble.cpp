#include "core/opening/assemble.h"

#include "core/opening/device_titles.h"
#include "core/opening/events/add_events.h"
#include "core/opening/join/join.h"
#include "core/opening/merge.h"
#include "core/opening/narrowing.h"
#include "core/opening/nodes.h"
#include "core/opening/recorded/recorded_job.h"
#include "core/readers/formulas/derived_series.h"

#include <QFileInfo>

namespace hws {
namespace {

/// A column that no input has was misspelt, and a guess would then stand in for it unnoticed.
void refuseUnusedColumns(const std::vector<std::vector<ReadFile>>& read, const QStringList& named)
{
    QStringList used;
    QStringList offered;
    for (const std::vector<ReadFile>& files : read) {
        for (const ReadFile& file : files) {
            used += file.usedColumns;
            offered += file.offeredColumns;
        }
    }
    offered.removeDuplicates();
    for (const QString& column : named) {
        if (!used.contains(column))
            throw Error(u"no input has a column \"%1\" for that; %2"_s.arg(
                column, offered.isEmpty() ? u"none is a table"_s : u"choose from "_s + listText(offered, 40)));
    }
}

std::vector<Run> runsApart(const PlannedRun& planned, std::vector<std::vector<Run>> files)
{
    std::vector<Run> runs;
    for (std::vector<Run>& ofFile : files)
        std::ranges::move(ofFile, std::back_inserter(runs));
    for (Run& run : runs) {
        run.sources.front().job.clear();
        run.sources.front().isJoined = false;
        if (planned.namedFolder.isEmpty())
            run.label = planned.label + u'/' + run.label;
    }
    return runs;
}

QString noteOnFolder(const PlannedRun& planned)
{
    QStringList names;
    for (const PlannedFile& file : planned.files)
        names << QFileInfo(file.source.path).fileName();
    for (const EventFile& events : planned.files.front().source.log.eventFiles)
        names << QFileInfo(events.path).fileName();
    return u"%1/ is read as one run, from %2."_s.arg(planned.namedFolder, listText(names));
}

/// A job with a file that cannot be read gives no run: it would be too small, and its ranks numbered wrongly.
std::vector<Run> combineFiles(const PlannedRun& planned, std::vector<ReadFile>& files, const LoadOptions& options,
                              LoadResult& result, LoadProgress* progress)
{
    std::vector<std::vector<Run>> parts;
    for (ReadFile& file : files) {
        if (file.isForeign)
            result.foreign.push_back(file.source);
        if (file.error)
            result.errors.push_back(*file.error);
        else
            parts.push_back(std::move(file.runs));
    }
    if (parts.size() != files.size())
        return {};
    // A history has named its runs itself.
    if (files.size() == 1 && files.front().historyReader) {
        std::ranges::copy(planned.losses, std::back_inserter(result.warnings));
        return std::move(parts.front());
    }
    const bool isOneRecording = assembleRecordings(parts, progress) && parts.size() == 1;
    if (planned.joinsOnlyOverlapping && !wereRecordedTogether(parts)) {
        result.notes
            << u"The logs in %1/ are read as runs of their own, since they do not show that they overlap in time."_s
                   .arg(planned.label);
        std::ranges::copy(planned.losses, std::back_inserter(result.warnings));
        return runsApart(planned, std::move(parts));
    }
    const Source& first = files.front().source;
    std::vector<Run> runs;
    if (first.job.isEmpty() || isOneRecording)
        runs = std::move(parts.front());
    else if (first.isJoined)
        runs.push_back(joinOnWallClock(std::move(parts)));
    else
        runs = mergeRanks(std::move(parts), options.ranksPerNode == 0);
    for (Run& run : runs)
        planned.applyTo(run);
    if (!planned.namedFolder.isEmpty())
        result.notes << noteOnFolder(planned);
    return runs;
}

void applyOptions(std::vector<Run>& runs, const LoadOptions& options)
{
    if (const std::vector<Formula> formulas = parseFormulas(options.formulas); !formulas.empty()) {
        for (Run& run : runs)
            deriveSeries(run, formulas);
    }
    // Before any is left out, so that --device changes no name.
    std::ranges::for_each(runs, titleDevices);
    narrowRuns(runs, options);
    for (Run& run : runs)
        assignNodes(run, options.ranksPerNode);
}

} // namespace

LoadResult assemble(const Plan& plan, std::vector<std::vector<ReadFile>> read, const LoadOptions& options,
                    LoadProgress* progress)
{
    LoadResult result{.errors = plan.errors, .warnings = plan.warnings};
    result.notes = plan.notes;
    std::vector<Run> runs;
    std::vector<const PlannedRun*> plans;
    for (size_t index = 0; index < read.size(); ++index) {
        try {
            std::ranges::move(combineFiles(plan.runs[index], read[index], options, result, progress),
                              std::back_inserter(runs));
            plans.resize(runs.size(), &plan.runs[index]);
        } catch (const Error& error) {
            result.errors.push_back(error);
        }
    }
    try {
        if (result.errors.empty() && !plan.namedColumns.isEmpty())
            refuseUnusedColumns(read, plan.namedColumns);
        addEvents(runs, progress);
        applyOptions(runs, options);
    } catch (const Error& error) {
        result.errors.push_back(error);
        return result;
    }
    for (Run& run : runs)
        result.runs.push_back(std::make_shared<const Run>(std::move(run)));
    for (const PlannedRun* planned : plans) {
        result.repeats.push_back(planned->repeat);
        result.settings << planned->setting;
    }
    return result;
}

} // namespace hws
