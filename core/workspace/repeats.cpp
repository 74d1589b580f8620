#include "core/workspace/repeats.h"

#include "core/analysis/comparison/setup_differences.h"
#include "core/analysis/matrix/campaign.h"
#include "core/opening/wall_clock.h"

#include <QDir>
#include <QRegularExpression>

namespace hws {
namespace {

// Each of these gives a name for every run, or else none.

QStringList settingsByFolder(const Workspace& workspace)
{
    QStringList folders;
    for (const OpenRun& open : workspace.runs)
        folders << QDir(folderAround(*open.run)).dirName();
    return folders;
}

using NumberedRuns = std::multimap<int, const RunSummary*>;

/// A bare number at the end may as well count threads, unless it counts up from 0 or 1 in runs that are much alike.
bool couldCountRepeats(const NumberedRuns& runs)
{
    const auto areAlikeIn = [&](std::optional<double> RunSummary::* figure) {
        Values values;
        for (const auto& [number, summary] : runs)
            values.push_back((summary->*figure).value_or(0));
        return std::ranges::max(values) <= 1.25 * std::ranges::min(values);
    };
    const int first = runs.begin()->first;
    return first <= 1 && runs.rbegin()->first - first + 1 == std::ssize(runs) && areAlikeIn(&RunSummary::duration) &&
           areAlikeIn(&RunSummary::energy);
}

QStringList settingsByName(const Workspace& workspace)
{
    static const QRegularExpression worded(
        uR"((^|[-_. ])(r|rep|repeat|repetition|run|trial|try|seed)[-_]?\d+(?=$|[-_. ]))"_s,
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression bare(uR"([-_. ]#?(\d{1,3})$)"_s);
    static const QRegularExpression leadingSeparator(uR"(^[-_. ])"_s);
    QStringList stems;
    std::map<QString, NumberedRuns> counted;
    for (const OpenRun& open : workspace.runs) {
        QString stem = open.run->label;
        const QRegularExpressionMatch number = bare.match(stem);
        if (stem.contains(worded)) {
            stem.remove(worded).remove(leadingSeparator);
        } else if (number.hasMatch() && !dateInName(stem).isValid()) {
            const int repeat = number.captured(1).toInt();
            stem = stem.left(number.capturedStart());
            counted[stem].emplace(repeat, open.summary.get());
        }
        stems << stem;
    }
    const bool areRepeats =
        std::ranges::all_of(counted, [](const auto& each) { return couldCountRepeats(each.second); });
    return areRepeats ? stems : QStringList();
}

/// The jobs of a fleet may differ in nothing but their number of GPUs too, but they are no repeats of each other.
bool takeEquallyLong(const Workspace& workspace, const QStringList& settings)
{
    std::map<QString, Values> seconds;
    for (size_t run = 0; run < workspace.runs.size(); ++run) {
        if (const RunSummary& summary = *workspace.runs[run].summary; summary.completeness.isComplete())
            seconds[settings[qsizetype(run)]].push_back(summary.duration.value_or(0));
    }
    return std::ranges::all_of(
        seconds, [](const auto& each) { return std::ranges::max(each.second) <= 1.5 * std::ranges::min(each.second); });
}

QStringList settingsAsRecorded(const Workspace& workspace)
{
    std::vector<ComparedSide> sides;
    sides.reserve(workspace.runs.size());
    for (const OpenRun& open : workspace.runs)
        sides.push_back(ComparedSide::of({&open}));
    const std::vector<SetupDifference> differences = setupDifferences(sides);
    return differences.size() == 1 && takeEquallyLong(workspace, differences.front().values)
               ? differences.front().values
               : QStringList();
}

bool makesSweep(const QStringList& settings)
{
    constexpr size_t fewestSettings = 3;
    std::map<QString, int> counts;
    for (const QString& setting : settings)
        ++counts[setting];
    const auto repeated = std::ranges::count_if(counts, [](const auto& each) { return each.second > 1; });
    return counts.size() >= fewestSettings && 2 * repeated > std::ssize(counts) && !counts.contains(QString());
}

} // namespace

QString folderAround(const Run& run)
{
    if (run.sources.empty())
        return {};
    const QFileInfo folder(QFileInfo(run.sources.front().path).absolutePath());
    return run.label.section(u'/', -1) == folder.fileName() ? folder.absolutePath() : folder.absoluteFilePath();
}

void groupRepeats(Workspace& workspace)
{
    constexpr size_t fewestRuns = 5;
    // More are a campaign or a history.
    constexpr size_t mostRuns = 1000;
    const auto hasRole = [](const OpenRun& open) { return open.repeat != Repeat::None || !open.setting.isEmpty(); };
    if (workspace.runs.size() < fewestRuns || workspace.runs.size() > mostRuns ||
        std::ranges::any_of(workspace.runs, hasRole))
        return;
    // Runs in different folders were meant to differ, however alike their names are.
    const QStringList folders = settingsByFolder(workspace);
    const bool shareFolder = folders.count(folders.first()) == folders.size();
    for (const auto settingsOf :
         shareFolder ? std::vector{settingsByName, settingsAsRecorded} : std::vector{settingsByFolder}) {
        const QStringList settings = settingsOf(workspace);
        if (!makesSweep(settings))
            continue;
        for (qsizetype index = 0; index < settings.size(); ++index)
            workspace.runs[size_t(index)].setting = settings[index];
        return;
    }
}

std::vector<const OpenRun*> likelyNodesOfOneJob(const Workspace& workspace)
{
    std::map<QString, std::vector<const OpenRun*>> byFolder;
    for (const OpenRun& open : workspace.runs) {
        if (!open.run->samplers.empty() && !open.run->sources.empty() &&
            (open.run->sources.front().job.isEmpty() || open.run->sources.front().isJoined))
            byFolder[folderAround(*open.run)].push_back(&open);
    }
    for (const auto& [folder, runs] : byFolder) {
        const Run& first = *runs.front()->run;
        const auto isBeside = [&](const OpenRun* open) {
            return open->run->kind == first.kind && open->run->occurrence == 1 && overlapInTime(*open->run, first);
        };
        if (runs.size() > 1 && std::ranges::all_of(runs, isBeside))
            return runs;
    }
    return {};
}

} // namespace hws
