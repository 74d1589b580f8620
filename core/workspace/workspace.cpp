#include "core/workspace/workspace.h"

#include "core/analysis/comparison/power_caps.h"
#include "core/model/parallel.h"
#include "core/workspace/charts/palette.h"

#include <QSet>

#include <map>

namespace hws {
namespace {

using RunIdentity = std::pair<QString, int>;

RunIdentity identityOf(const Run& run)
{
    // A file may be open by itself and as a rank of a merged job.
    const Source source = run.sources.empty() ? Source{.path = run.label} : run.sources.front();
    return {source.job.isEmpty() ? source.path : source.path + u"\n"_s + source.job, run.occurrence};
}

} // namespace

std::vector<LoadedRun> withSummaries(const std::vector<RunPtr>& runs)
{
    std::vector<LoadedRun> loaded(runs.size());
    parallelFor(runs.size(), [&](size_t index) {
        loaded[index] = {runs[index], std::make_shared<const RunSummary>(summarise(*runs[index]))};
    });
    return loaded;
}

void Workspace::addRuns(const std::vector<LoadedRun>& loaded)
{
    QSet<QString> labels;
    QSet<QString> colors;
    for (const OpenRun& open : runs) {
        labels.insert(open.label);
        colors.insert(open.color);
    }
    QHash<QString, int> repeats;
    int style = 0;
    for (const auto& [run, summary, setting] : loaded) {
        QString label = run->label;
        while (labels.contains(label))
            label = u"%1 (%2)"_s.arg(run->label, QString::number(2 + repeats[run->label]++));
        labels.insert(label);
        while (colors.contains(seriesColor(style)) && style < static_cast<int>(runs.size()))
            ++style;
        if (runs.empty())
            baseline = nextRunId;
        runs.push_back({.id = nextRunId++,
                        .run = run,
                        .summary = summary,
                        .label = label,
                        .color = seriesColor(style),
                        .dash = seriesDash(style),
                        .showEvents = runs.empty(),
                        .setting = setting,
                        .automaticLabel = label});
        ++style;
    }
    markIntendedCaps(runs);
}

void Workspace::replaceRuns(const std::vector<LoadedRun>& loaded)
{
    std::map<RunIdentity, const LoadedRun*> fresh;
    QSet<QString> freshFiles;
    for (const LoadedRun& each : loaded) {
        fresh.emplace(identityOf(*each.run), &each);
        freshFiles.insert(identityOf(*each.run).first);
    }
    // A file that failed to load keeps its old runs; one that now holds fewer loses the rest.
    std::vector<RunId> vanished;
    std::map<QString, int> lastOpenOccurrence;
    for (OpenRun& open : runs) {
        const RunIdentity identity = identityOf(*open.run);
        lastOpenOccurrence[identity.first] = std::max(lastOpenOccurrence[identity.first], identity.second);
        if (const auto found = fresh.find(identity); found != fresh.end()) {
            open.run = found->second->run;
            open.summary = found->second->summary;
        } else if (freshFiles.contains(identity.first)) {
            vanished.push_back(open.id);
        }
    }
    for (const RunId id : vanished)
        removeRun(id);
    std::vector<LoadedRun> added;
    std::ranges::copy_if(loaded, std::back_inserter(added), [&](const LoadedRun& each) {
        return each.run->occurrence > lastOpenOccurrence[identityOf(*each.run).first];
    });
    addRuns(added);
}

void Workspace::removeRun(RunId id)
{
    std::erase_if(runs, [&](const OpenRun& open) { return open.id == id; });
    for (CustomPlot& plot : customPlots)
        std::erase_if(plot.series, [&](const CustomSeries& series) { return series.run == id; });
    for (std::optional<RunId>* choice : {&heatmapRun, &heatmapSubtrahend}) {
        if (*choice == id)
            choice->reset();
    }
    if (baseline == id && !runs.empty())
        setBaseline(runs.front().id);
}

void Workspace::setBaseline(RunId id)
{
    OpenRun* next = findRun(id);
    if (!next || id == baseline)
        return;
    OpenRun* previous = findRun(baseline);
    next->showEvents |= !previous || std::exchange(previous->showEvents, false);
    baseline = id;
}

const OpenRun* Workspace::findRun(RunId id) const
{
    const auto found = std::ranges::find(runs, id, &OpenRun::id);
    return found == runs.end() ? nullptr : &*found;
}

OpenRun* Workspace::findRun(RunId id)
{
    const auto found = std::ranges::find(runs, id, &OpenRun::id);
    return found == runs.end() ? nullptr : &*found;
}

std::vector<const OpenRun*> Workspace::selectedRuns() const
{
    std::vector<const OpenRun*> selected;
    for (const OpenRun& open : runs) {
        if (open.selected)
            selected.push_back(&open);
    }
    return selected;
}

std::vector<RunPtr> Workspace::recordings() const
{
    std::vector<RunPtr> all(runs.size());
    std::ranges::transform(runs, all.begin(), &OpenRun::run);
    return all;
}

std::vector<Source> Workspace::sources() const
{
    std::vector<Source> all;
    std::set<std::pair<QString, QString>> seen;
    for (const OpenRun& open : runs) {
        for (const Source& source : open.run->sources) {
            if (seen.emplace(source.path, source.job).second)
                all.push_back(source);
        }
    }
    return all;
}

QStringList Workspace::sourcePaths() const
{
    QStringList paths;
    for (const Source& source : sources()) {
        paths.append(source.path);
        for (const Source& companion : source.companions)
            paths.append(companion.path);
    }
    return paths + settings.paths();
}

} // namespace hws
