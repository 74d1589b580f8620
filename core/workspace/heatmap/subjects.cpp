#include "core/workspace/heatmap/subjects.h"

#include <map>

namespace hws {
namespace {

bool hasTraffic(const Run& run)
{
    return run.io && !run.io->operations.empty();
}

bool hasOperations(const Run& run)
{
    return hasTraffic(run) && !std::ranges::all_of(run.io->operations, &IoOperation::isBin);
}

bool isMappable(const Sampler& sampler, const Series& series)
{
    return !sampler.isDerived && !sampler.times.empty() && !series.isState();
}

/// Empty where the run has nothing to show.
QString mostTellingSubject(const Run& run)
{
    if (hasTraffic(run))
        return hasOperations(run) ? ioOperationsSubject : ioBytesSubject;
    for (const SeriesRole role : {SeriesRole::Power, SeriesRole::Utilisation, SeriesRole::Clock}) {
        for (const Sampler& sampler : run.samplers) {
            if (const Series* series = sampler.findSeries(role); series && isMappable(sampler, *series))
                return series->name();
        }
    }
    for (const Sampler& sampler : run.samplers) {
        for (const Series& series : sampler.series) {
            if (isMappable(sampler, series))
                return series.name();
        }
    }
    return {};
}

bool hasSubject(const Run& run, const QString& what)
{
    if (what.isEmpty())
        return !mostTellingSubject(run).isEmpty();
    return isIoSubject(run, what) ||
           std::ranges::any_of(run.samplers, [&](const Sampler& sampler) { return findSubject(sampler, what); });
}

} // namespace

const Series* findSubject(const Sampler& sampler, QStringView what)
{
    for (const Series& series : sampler.series) {
        const qsizetype dot = series.group.size();
        if (what.size() == dot + 1 + series.metric.size() && what[dot] == u'.' && what.startsWith(series.group) &&
            what.endsWith(series.metric) && isMappable(sampler, series))
            return &series;
    }
    return nullptr;
}

bool isIoSubject(const Run& run, QStringView what)
{
    return (what == ioOperationsSubject && hasOperations(run)) || (what == ioBytesSubject && hasTraffic(run));
}

std::vector<HeatmapOptions::Layers> layersOf(const Run& run)
{
    using Layers = HeatmapOptions::Layers;
    const auto has = [&](IoLayer layer) {
        return run.io && std::ranges::find(run.io->operations, layer, &IoOperation::layer) != run.io->operations.end();
    };
    std::vector<Layers> layers;
    if (has(IoLayer::Posix))
        layers.push_back(Layers::Posix);
    if (has(IoLayer::MpiIo))
        layers.push_back(Layers::MpiIo);
    if (layers.size() == 2)
        layers.push_back(Layers::Both);
    if (has(IoLayer::Stdio))
        layers.push_back(Layers::Stdio);
    return layers;
}

HeatmapOptions::Layers shownLayers(const Workspace& workspace)
{
    const OpenRun* run = workspace.heatmap.layers ? nullptr : heatmapRun(workspace);
    const std::vector<HeatmapOptions::Layers> layers =
        run ? layersOf(*run->run) : std::vector<HeatmapOptions::Layers>();
    return workspace.heatmap.layers.value_or(layers.empty() ? HeatmapOptions::Layers::Posix : layers.front());
}

std::vector<HeatmapSubject> heatmapSubjects(const Run& run)
{
    std::vector<HeatmapSubject> subjects;
    if (hasOperations(run))
        subjects.push_back({ioOperationsSubject, u"I/O operations"_s, true});
    if (hasTraffic(run))
        subjects.push_back({ioBytesSubject, u"I/O bytes"_s, true});

    std::map<std::pair<QStringView, QStringView>, const Series*> byName;
    for (const Sampler& sampler : run.samplers) {
        for (const Series& series : sampler.series) {
            if (isMappable(sampler, series))
                byName.try_emplace({series.group, series.metric}, &series);
        }
    }
    const auto titleOf = [](const Series* series) { return series->title.isEmpty() ? series->metric : series->title; };
    std::map<QString, int> namesakes;
    for (const auto& [key, series] : byName)
        ++namesakes[titleOf(series)];
    for (const auto& [key, series] : byName) {
        const QString title = titleOf(series);
        subjects.push_back(
            {series->name(),
             withUnit(namesakes[title] > 1 ? u"%1 (%2)"_s.arg(title, series->name()) : title, series->valueUnit())});
    }
    const auto telling = std::ranges::find(subjects, mostTellingSubject(run), &HeatmapSubject::what);
    if (telling != subjects.end())
        std::rotate(subjects.begin(), telling, telling + 1);
    return subjects;
}

const OpenRun* heatmapRun(const Workspace& workspace)
{
    const OpenRun* asked = workspace.heatmapRun ? workspace.findRun(*workspace.heatmapRun) : nullptr;
    if (asked && hasSubject(*asked->run, {}))
        return asked;
    std::vector<const OpenRun*> runs;
    runs.reserve(workspace.runs.size());
    for (const OpenRun& run : workspace.runs)
        runs.push_back(&run);
    std::ranges::stable_sort(
        runs, {}, [&](const OpenRun* run) { return std::pair(!run->selected, run->id != workspace.baseline); });
    for (const QString& what : {workspace.heatmap.what, QString()}) {
        for (const OpenRun* run : runs) {
            if (hasSubject(*run->run, what))
                return run;
        }
    }
    return nullptr;
}

QString requireSubject(const OpenRun& run, const QString& what)
{
    if (hasSubject(*run.run, what))
        return what.isEmpty() ? mostTellingSubject(*run.run) : what;
    if (what == ioOperationsSubject && hasTraffic(*run.run))
        throw Error(u"%1 records bytes over time, but no operation counts; choose io.bytes"_s.arg(run.label));
    QStringList choices;
    for (const HeatmapSubject& subject : heatmapSubjects(*run.run))
        choices << subject.what;
    if (choices.isEmpty())
        throw Error(u"%1 has neither numeric series nor I/O operations; choose another run"_s.arg(run.label));
    throw Error(u"%1 has no numbers for \"%2\"; choose one of %3"_s.arg(run.label, what, listText(choices, 100)));
}

} // namespace hws
