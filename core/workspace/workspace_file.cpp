#include "core/workspace/workspace_file.h"

#include "core/export/compression.h"
#include "core/export/output_file.h"
#include "core/readers/json_file.h"
#include "core/workspace/choices_json.h"

#include <QDir>
#include <QJsonArray>

#include <map>

namespace hws {
namespace {

// It sorts first among the keys, so it stands at the top of the file however large the recordings inside are.
constexpr QLatin1StringView workspaceMarker("_hws_viewer_workspace");
constexpr QLatin1StringView workspaceVersion("1.0");

QByteArray compressedContents(const Source& source)
{
    if (!source.embedded.isEmpty())
        return source.embedded;
    QFile file(source.path);
    const QByteArray contents =
        QFileInfo(source.path).isFile() && file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    // Looking only now also catches a job that writes during the read.
    if (source.changedOnDisk())
        throw Error(source.path, 0, u"the file has changed since it was opened; reload it, and save again"_s);
    if (contents.isEmpty() || contents.size() != file.size())
        throw Error(source.path, 0, u"the file can no longer be read, so it cannot be included"_s);
    return compressed(contents, 4);
}

QJsonArray recordingsToJson(const std::vector<Source>& sources, const QDir& folder, bool includeRecordings)
{
    // Qt's JSON parser counts bytes with an int, so a file of 2 GiB could be saved and never opened.
    constexpr qint64 mostIncludedBytes = qint64{1} << 30;
    qint64 includedBytes = 0;
    QJsonArray recordings;
    QStringList jobs;
    for (const Source& source : sources) {
        QJsonObject recording{{u"path"_s, folder.relativeFilePath(QFileInfo(source.path).absoluteFilePath())}};
        if (!source.job.isEmpty()) {
            if (!jobs.contains(source.job))
                jobs.append(source.job);
            recording.insert(u"job", jobs.indexOf(source.job));
        }
        // What came inside a workspace file may exist nowhere else.
        if (includeRecordings || !source.embedded.isEmpty()) {
            const QByteArray contents = compressedContents(source);
            includedBytes += contents.size();
            if (includedBytes > mostIncludedBytes)
                throw Error(source.path, 0,
                            u"the recordings come to more than 1 GiB compressed; save the workspace without them"_s);
            recording.insert(u"contents", QString::fromLatin1(contents.toBase64()));
        }
        recordings.append(recording);
    }
    return recordings;
}

std::vector<Source> recordingsOf(const QJsonArray& recordings, const QString& path)
{
    const QDir folder = QFileInfo(path).absoluteDir();
    std::vector<Source> sources;
    for (const QJsonValue recording : recordings) {
        Source source{.path = QDir::cleanPath(folder.filePath(recording[u"path"].toString())),
                      .embedded = QByteArray::fromBase64(recording[u"contents"].toString().toLatin1())};
        if (recording[u"job"].isDouble())
            source.job = path + u'#' + QString::number(recording[u"job"].toInt());
        sources.push_back(std::move(source));
    }
    return sources;
}

LoadOptions overridden(const LoadOptions& stored, const LoadOptions& given)
{
    return {stored.merge, given.ranksPerNode > 0 ? given.ranksPerNode : stored.ranksPerNode,
            given.metrics.isEmpty() ? stored.metrics : given.metrics,
            given.devices.isEmpty() ? stored.devices : given.devices, given.ranks.empty() ? stored.ranks : given.ranks};
}

using RunPlace = std::tuple<QString, QString, int>;

void restoreRuns(const QJsonArray& runs, const std::vector<Source>& sources, const std::vector<LoadedRun>& loaded,
                 OpenedWorkspace& opened)
{
    std::map<RunPlace, LoadedRun> byPlace;
    for (const LoadedRun& each : loaded)
        byPlace[{each.run->sources.front().path, each.run->sources.front().job, each.run->occurrence}] = each;

    constexpr int highestId = 1'000'000'000;
    std::map<RunId, QJsonObject> choices;
    std::vector<RunId> ids;
    std::vector<LoadedRun> found;
    for (const QJsonValue run : runs) {
        const auto recording = static_cast<size_t>(run[u"recording"].toInt(-1));
        const RunId id = run[u"id"].toInt(-1);
        if (recording >= sources.size() || id < 0 || id > highestId || !choices.emplace(id, run.toObject()).second)
            throw Error(u"a run has no valid id or recording"_s);
        const Source& source = sources[recording];
        if (const auto match = byPlace.find({source.path, source.job, run[u"rerun"].toInt(1)});
            match != byPlace.end()) {
            ids.push_back(id);
            found.push_back(match->second);
        } else if (byPlace.contains({source.path, source.job, 1})) {
            opened.warnings.push_back({WarningKind::MissingRecording, 0,
                                       u"the file no longer holds the run \"%1\""_s.arg(run[u"label"].toString()),
                                       source.path});
        }
    }
    Workspace& workspace = opened.workspace;
    workspace.addRuns(found);
    for (size_t index = 0; index < ids.size(); ++index) {
        workspace.runs[index].id = ids[index];
        applyRunChoices(choices[ids[index]], workspace.runs[index]);
    }
    workspace.baseline = ids.empty() ? 0 : ids.front();
    workspace.nextRunId = choices.empty() ? 0 : choices.rbegin()->first + 1;
}

} // namespace

bool isWorkspaceFile(const QString& path)
{
    // Looking into a pipe would consume it.
    const QFileInfo info(path);
    QFile file(path);
    return info.isFile() && (info.suffix().compare(workspaceSuffix, Qt::CaseInsensitive) == 0 ||
                             (file.open(QIODevice::ReadOnly) && file.read(256).contains(workspaceMarker.data())));
}

void saveWorkspace(const Workspace& workspace, const QString& path, bool includeRecordings)
{
    const std::vector<Source> sources = workspace.sources();
    std::map<std::pair<QString, QString>, qint64> positions;
    for (const Source& source : sources)
        positions.emplace(std::pair(source.path, source.job), std::ssize(positions));
    QJsonArray runs;
    for (const OpenRun& open : workspace.runs) {
        QJsonObject run = runChoicesToJson(open);
        run.insert(u"id", open.id);
        run.insert(u"recording", positions[{open.run->sources.front().path, open.run->sources.front().job}]);
        run.insert(u"rerun", open.run->occurrence);
        runs.append(run);
    }
    QJsonObject root = choicesToJson(workspace);
    root.insert(workspaceMarker, true);
    root.insert(u"format_version", workspaceVersion);
    root.insert(u"load", loadOptionsToJson(workspace.loadOptions));
    root.insert(u"recordings", recordingsToJson(sources, QFileInfo(path).absoluteDir(), includeRecordings));
    root.insert(u"runs", runs);
    writeFile(path, workspace.sourcePaths(), QJsonDocument(root).toJson());
}

OpenedWorkspace openWorkspace(const QString& path, LoadProgress* progress, const LoadOptions& overrides)
{
    const QJsonObject root = parseJson(Input::open(path).readAll(), path).object();
    if (!root.contains(workspaceMarker) || !root[u"runs"].isArray() || !root[u"recordings"].isArray())
        throw Error(path, 0, u"this is no workspace file; save one with File > Save Workspace"_s);
    const QString version = root[u"format_version"].toString();
    if (version.section(u'.', 0, 0) != u"1")
        throw Error(path, 0, u"format_version \"%1\" is not one that this program knows; update it"_s.arg(version));

    OpenedWorkspace opened;
    opened.workspace.loadOptions = overridden(loadOptionsFromJson(root[u"load"].toObject()), overrides);
    const std::vector<Source> sources = recordingsOf(root[u"recordings"].toArray(), path);
    const LoadResult result = loadSources(sources, opened.workspace.loadOptions, progress);
    for (const Error& error : result.errors)
        opened.warnings.push_back(
            {WarningKind::MissingRecording, 0, u"a recording is left out: "_s + error.text(), path});
    try {
        restoreRuns(root[u"runs"].toArray(), sources, withSummaries(result.runs), opened);
    } catch (const Error& error) {
        throw Error(path, 0,
                    u"the workspace file is damaged: %1; open the recordings themselves"_s.arg(error.message()));
    }
    applyChoices(root, opened.workspace);
    return opened;
}

} // namespace hws
