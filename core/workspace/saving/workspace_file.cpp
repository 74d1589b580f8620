#include "core/workspace/saving/workspace_file.h"

#include "core/readers/formulas/derived_series.h"
#include "core/readers/json_file.h"
#include "core/workspace/output/compression.h"
#include "core/workspace/output/output_file.h"
#include "core/workspace/saving/choices_json.h"
#include "core/workspace/saving/log_excerpt.h"
#include "core/workspace/settings/settings_json.h"
#include "core/workspace/settings/table.h"

#include <QDir>
#include <QJsonArray>

#include <map>
#include <ranges>

namespace hws {
namespace {

// It sorts first among the keys, so it stands at the top of the file however large the recordings inside are.
constexpr QLatin1StringView workspaceMarker("_hws_viewer_workspace");
constexpr QLatin1StringView workspaceVersion("1.1");

/// Paths are stored relative to the workspace file, so that its folder can move.
QString pathInWorkspace(const QString& workspacePath, const QString& path)
{
    return QFileInfo(workspacePath).absoluteDir().relativeFilePath(QFileInfo(path).absoluteFilePath());
}

QString pathOnDisk(const QString& workspacePath, const QString& stored)
{
    return QDir::cleanPath(QFileInfo(workspacePath).absoluteDir().filePath(stored));
}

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

class RecordingWriter
{
public:
    RecordingWriter(const Workspace& workspace, QString workspacePath, bool includeRecordings)
        : m_workspace(workspace)
        , m_workspacePath(std::move(workspacePath))
        , m_includeRecordings(includeRecordings)
    {
        for (const OpenRun& open : workspace.runs) {
            for (const Source& first : open.run->sources | std::views::take(1))
                m_runsOfSource[{first.path, first.job}].push_back(&open);
        }
    }

    QJsonObject toJson(const Source& source)
    {
        QJsonObject recording{{u"path"_s, pathInWorkspace(m_workspacePath, source.path)}};
        if (!source.job.isEmpty()) {
            if (!m_jobs.contains(source.job))
                m_jobs.append(source.job);
            recording.insert(u"job", m_jobs.indexOf(source.job));
        }
        if (source.isJoined)
            recording.insert(u"joined", true);
        if (LogOptions log = source.log; log != LogOptions()) {
            for (EventFile& events : log.eventFiles)
                events.path = pathInWorkspace(m_workspacePath, events.path);
            recording.insert(u"log", logOptionsToJson(log));
        }
        // What came inside a workspace file may exist nowhere else.
        if (m_includeRecordings || !source.embedded.isEmpty())
            recording.insert(u"contents", encodedContents(source));
        else if (source.path == standardInputPath)
            throw Error(u"what came from standard input cannot be read again; save it to a file and open that"_s);
        QJsonArray companions;
        // The lines of all its logs go into the first.
        std::vector<const OpenRun*> runs = m_runsOfSource[{source.path, source.job}];
        for (Source companion : source.companions) {
            if (companion.isProgramLog && (m_includeRecordings || !companion.embedded.isEmpty()))
                companion.embedded = compressed(logExcerpt(m_workspace, std::exchange(runs, {})), 4);
            companions.append(toJson(companion));
        }
        if (!companions.isEmpty())
            recording.insert(u"companions", companions);
        return recording;
    }

private:
    QString encodedContents(const Source& source)
    {
        // Qt's JSON parser counts bytes with an int, so a file of 2 GiB could be saved and never opened.
        constexpr qint64 mostIncludedBytes = qint64{1} << 30;
        const QByteArray contents = compressedContents(source);
        m_includedBytes += contents.size();
        if (m_includedBytes > mostIncludedBytes)
            throw Error(source.path, 0,
                        u"the recordings come to more than 1 GiB compressed; save the workspace without them"_s);
        return QString::fromLatin1(contents.toBase64());
    }

    const Workspace& m_workspace;
    QString m_workspacePath;
    bool m_includeRecordings;
    QStringList m_jobs;
    std::map<std::pair<QString, QString>, std::vector<const OpenRun*>> m_runsOfSource;
    qint64 m_includedBytes = 0;
};

std::vector<Source> recordingsOf(const QJsonArray& recordings, const QString& path, const LoadOptions& overrides)
{
    std::vector<Source> sources;
    for (const QJsonValue recording : recordings) {
        Source source{.path = pathOnDisk(path, recording[u"path"].toString()),
                      .embedded = QByteArray::fromBase64(recording[u"contents"].toString().toLatin1()),
                      .isJoined = recording[u"joined"].toBool(),
                      .log = logOptionsFromJson(recording[u"log"].toObject()),
                      .companions = recordingsOf(recording[u"companions"].toArray(), path, {})};
        if (recording[u"job"].isDouble())
            source.job = path + u'#' + QString::number(recording[u"job"].toInt());
        for (EventFile& events : source.log.eventFiles)
            events.path = pathOnDisk(path, events.path);
        source.log = source.log.overriddenBy(overrides.logOptionsOf(source.path));
        sources.push_back(std::move(source));
    }
    return sources;
}

LoadOptions overridden(const LoadOptions& stored, const LoadOptions& given)
{
    LoadOptions options = stored;
    if (given.ranksPerNode > 0)
        options.ranksPerNode = given.ranksPerNode;
    if (!given.metrics.isEmpty())
        options.metrics = given.metrics;
    if (!given.devices.isEmpty())
        options.devices = given.devices;
    if (!given.ranks.empty())
        options.ranks = given.ranks;
    options.formulas.clear();
    const std::vector<Formula> added = parseFormulas(given.formulas);
    for (const Formula& formula : parseFormulas(stored.formulas)) {
        if (std::ranges::count(added, formula.seriesName(), &Formula::seriesName) == 0)
            options.formulas << formula.definition();
    }
    options.formulas += given.formulas;
    options.growing = given.growing;
    return options;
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
    addSettingsToJson(root, workspace.settings, std::bind_front(pathInWorkspace, path));
    if (const QString table = workspace.settings.value(setting::carbon).file; !table.isEmpty())
        root.insert(u"carbon_time_zone", workspace.loadOptions.logOptionsOf(table).timeZone);
    root.insert(workspaceMarker, true);
    root.insert(u"format_version", workspaceVersion);
    root.insert(u"load", loadOptionsToJson(workspace.loadOptions));
    RecordingWriter writer(workspace, path, includeRecordings);
    QJsonArray recordings;
    for (const Source& source : sources)
        recordings.append(writer.toJson(source));
    root.insert(u"recordings", recordings);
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
    const std::vector<Source> sources = recordingsOf(root[u"recordings"].toArray(), path, overrides);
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
    opened.workspace.settings = settingsFromJson(root, std::bind_front(pathOnDisk, path));
    if (const QString zone = root[u"carbon_time_zone"].toString(); !zone.isEmpty())
        opened.workspace.loadOptions.zonesOfFiles.emplace_back(opened.workspace.settings.value(setting::carbon).file,
                                                               zone);
    return opened;
}

} // namespace hws
