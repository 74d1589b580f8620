#include "core/workspace/presentation.h"

#include "core/analysis/comparison/setup_differences.h"
#include "core/opening/wall_clock.h"
#include "core/workspace/repeats.h"

#include <QDir>

#include <map>

namespace hws {
namespace {

/// Takes off the folders that all paths begin or end with.
void keepWhatDiffers(std::vector<QStringList>& paths)
{
    for (const bool atEnd : {false, true}) {
        const auto edge = [&](const QStringList& path) { return path.value(atEnd ? path.size() - 1 : 0); };
        while (std::ranges::all_of(
            paths, [&](const QStringList& path) { return !path.isEmpty() && edge(path) == edge(paths.front()); })) {
            for (QStringList& path : paths)
                path.removeAt(atEnd ? path.size() - 1 : 0);
        }
    }
}

/// Where three or more runs each have a value of their own in the one setting that differs.
void addSettings(QStringList& names, const Workspace& workspace)
{
    constexpr size_t fewestRuns = 3;
    constexpr size_t mostRuns = 100;
    constexpr qsizetype longestValue = 16;
    if (workspace.runs.size() < fewestRuns || workspace.runs.size() > mostRuns)
        return;
    std::vector<ComparedSide> sides;
    sides.reserve(workspace.runs.size());
    for (const OpenRun& open : workspace.runs)
        sides.push_back(ComparedSide::of({&open}));
    std::vector<SetupDifference> differences = setupDifferences(sides);
    if (differences.size() != 1 || differences.front().values.removeDuplicates() > 0)
        return;
    for (qsizetype index = 0; index < names.size(); ++index) {
        const QString& value = differences.front().values[index];
        if (value.size() <= longestValue && !names[index].contains(value.section(u' ', 0, 0)))
            names[index] += u" (%1)"_s.arg(value);
    }
}

QString devicesText(const Run& run)
{
    std::set<QString> hosts;
    std::set<int> ranks;
    std::map<DeviceKind, qint64> counts;
    for (const Sampler& sampler : run.samplers) {
        if (!sampler.host.isEmpty())
            hosts.insert(sampler.host);
        if (sampler.device.rank)
            ranks.insert(*sampler.device.rank);
        if (!sampler.isDerived && !sampler.isDuplicate && !sampler.hardware.isDetail()) {
            const DeviceKind kind = sampler.hardware.kind;
            ++counts[kind == DeviceKind::Gpu || kind == DeviceKind::Cpu ? kind : DeviceKind::Other];
        }
    }
    QStringList parts;
    if (hosts.size() > 1)
        parts << countText(std::ssize(hosts), u"node"_s);
    if (ranks.size() > 1 && ranks.size() != hosts.size())
        parts << countText(std::ssize(ranks), u"rank"_s);
    for (const auto& [kind, count] : counts) {
        const QString other = counts.size() > 1 ? u"other device"_s : u"device"_s;
        parts << countText(count, kind == DeviceKind::Other ? other : deviceKindName(kind).toUpper());
    }
    return parts.join(u" · "_s);
}

} // namespace

QStringList namesFromPaths(const Workspace& workspace)
{
    QStringList names;
    std::map<QString, std::vector<size_t>> byLabel;
    for (const OpenRun& open : workspace.runs) {
        if (!open.run->sources.empty())
            byLabel[open.run->label].push_back(size_t(names.size()));
        names << open.run->label;
    }
    for (const auto& [label, runs] : byLabel) {
        if (runs.size() == 1)
            continue;
        const auto fileOf = [&](size_t run) { return QFileInfo(workspace.runs[run].run->sources.front().path); };
        std::vector<QStringList> folders;
        folders.reserve(runs.size());
        for (const size_t run : runs)
            folders.push_back(QDir::cleanPath(fileOf(run).absolutePath()).split(u'/'));
        keepWhatDiffers(folders);
        const bool shareFolder = std::ranges::all_of(folders, &QStringList::isEmpty);
        for (size_t index = 0; index < runs.size(); ++index) {
            if (byLabel.size() > 1 || folders[index].isEmpty())
                folders[index] << (shareFolder ? fileOf(runs[index]).fileName() : label);
            names[qsizetype(runs[index])] = folders[index].join(u'/');
        }
    }
    return names;
}

void nameRunsByPath(Workspace& workspace)
{
    QStringList names = namesFromPaths(workspace);
    addSettings(names, workspace);
    std::map<QString, int> uses;
    for (size_t index = 0; index < workspace.runs.size(); ++index) {
        const OpenRun& open = workspace.runs[index];
        ++uses[open.label == open.automaticLabel ? names[qsizetype(index)] : open.label];
    }
    for (size_t index = 0; index < workspace.runs.size(); ++index) {
        if (OpenRun& open = workspace.runs[index];
            open.label == open.automaticLabel && uses[names[qsizetype(index)]] == 1)
            open.label = open.automaticLabel = names[qsizetype(index)];
    }
}

QString titleOfRuns(const Workspace& workspace)
{
    constexpr qsizetype mostListed = 3;
    if (workspace.isComparison() && !workspace.name.isEmpty())
        return workspace.name;
    QStringList labels;
    QStringList folders;
    for (const OpenRun& open : workspace.runs) {
        labels << open.label;
        folders << QDir(folderAround(*open.run)).dirName();
    }
    folders.removeDuplicates();
    const bool goByFolders =
        labels.size() > mostListed && folders.size() < labels.size() && !folders.contains(QString());
    return listText(goByFolders ? folders : labels, mostListed);
}

QString runsAndDevicesText(const Workspace& workspace)
{
    QString devices = workspace.runs.empty() ? QString() : devicesText(*workspace.runs.front().run);
    if (!workspace.isComparison() && !devices.isEmpty())
        return devices;
    const QString runs = countText(std::ssize(workspace.runs), u"run"_s);
    const auto hasThem = [&](const OpenRun& open) { return devicesText(*open.run) == devices; };
    return !devices.isEmpty() && std::ranges::all_of(workspace.runs, hasThem) ? u"%1 · %2 each"_s.arg(runs, devices)
                                                                              : runs;
}

bool hasEventsToShow(const Workspace& workspace)
{
    const auto isShown = [&](const Event& event) {
        return workspace.showsSamplerEvents || event.role == EventRole::User;
    };
    const auto hasAny = [&](const Sampler& sampler) { return std::ranges::any_of(sampler.events, isShown); };
    return std::ranges::any_of(workspace.runs,
                               [&](const OpenRun& open) { return std::ranges::any_of(open.run->samplers, hasAny); });
}

void makeEarliestBaseline(Workspace& workspace, const QString& folder)
{
    const QDir directory(folder);
    std::optional<std::pair<double, RunId>> earliest;
    for (const OpenRun& open : workspace.runs) {
        if (open.repeat != Repeat::None || !open.setting.isEmpty() || open.run->sources.empty() ||
            QDir(folderAround(*open.run)) != directory)
            continue;
        if (const std::optional<double> start = startOfRun(*open.run); start && (!earliest || *start < earliest->first))
            earliest = {*start, open.id};
    }
    if (earliest)
        workspace.setBaseline(earliest->second);
}

} // namespace hws
