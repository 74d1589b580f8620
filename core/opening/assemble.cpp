#include "core/opening/assemble.h"

#include "core/opening/events/add_events.h"
#include "core/opening/join/join.h"
#include "core/opening/merge.h"
#include "core/opening/narrowing.h"
#include "core/opening/nodes.h"
#include "core/readers/formulas/derived_series.h"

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

/// A job with a file that cannot be read gives no run: it would be too small, and its ranks numbered wrongly.
std::vector<Run> combineFiles(const PlannedRun& planned, std::vector<ReadFile>& files, LoadResult& result)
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
    const Source& first = files.front().source;
    if (first.job.isEmpty())
        return std::move(parts.front());
    if (!first.isJoined)
        return mergeRanks(std::move(parts));
    std::vector<Run> runs;
    runs.push_back(joinOnWallClock(std::move(parts)));
    if (!planned.label.isEmpty())
        runs.front().label = planned.label;
    return runs;
}

void applyOptions(std::vector<Run>& runs, const LoadOptions& options)
{
    if (const std::vector<Formula> formulas = parseFormulas(options.formulas); !formulas.empty()) {
        for (Run& run : runs)
            deriveSeries(run, formulas);
    }
    narrowRuns(runs, options);
    for (Run& run : runs)
        assignNodes(run, options.ranksPerNode);
}

} // namespace

LoadResult assemble(const Plan& plan, std::vector<std::vector<ReadFile>> read, const LoadOptions& options,
                    LoadProgress* progress)
{
    LoadResult result{.errors = plan.errors, .warnings = plan.warnings};
    std::vector<Run> runs;
    std::vector<Repeat> repeats;
    for (size_t index = 0; index < read.size(); ++index) {
        try {
            std::ranges::move(combineFiles(plan.runs[index], read[index], result), std::back_inserter(runs));
            repeats.resize(runs.size(), plan.runs[index].repeat);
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
    result.repeats = std::move(repeats);
    return result;
}

} // namespace hws
