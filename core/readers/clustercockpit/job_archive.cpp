#include "core/readers/clustercockpit/job_archive.h"

#include "core/readers/clustercockpit/job_devices.h"
#include "core/readers/json_file.h"

#include <QFileInfo>
#include <QJsonObject>

#include <set>

namespace hws {
namespace {

constexpr QStringView metaName = u"meta.json";

bool isJobData(const QByteArray& head)
{
    return head.contains("\"series\"") && head.contains("\"hostname\"") &&
           (head.contains("\"timestep\"") || head.contains("\"data\""));
}

QString besides(const QString& path, QStringView name)
{
    return path.first(path.lastIndexOf(u'/') + 1) + name.toString();
}

QStringList dataPathsBeside(const QString& path)
{
    QStringList paths;
    for (const char* suffix : {"", ".gz", ".zst", ".xz", ".bz2"})
        paths << besides(path, u"data.json") + QLatin1StringView(suffix);
    return paths;
}

/// The user and the job script stay out, since reports are passed around.
void readJobMeta(const QJsonObject& meta, Run& run)
{
    const auto textOf = [&](QStringView key) {
        return meta[key].isDouble() ? exactNumber(meta[key].toDouble()) : meta[key].toString();
    };
    for (const QStringView key : std::initializer_list<QStringView>{u"jobId", u"cluster", u"subCluster", u"partition",
                                                                    u"jobState", u"numNodes", u"numAcc", u"duration"}) {
        if (meta.contains(key))
            run.facts.push_back({u"Job"_s, key.toString(), textOf(key), key == u"duration" ? u"s"_s : QString()});
    }
    if (meta.contains(u"jobId"))
        run.label = QStringList{textOf(u"cluster"), textOf(u"jobId")}.join(u'_');
    if (const QString state = textOf(u"jobState"); !state.isEmpty() && state != u"completed")
        run.warnings.push_back(
            {WarningKind::Unfinished, 0, u"the job's state is \"%1\", so it did not run to its end"_s.arg(state)});
}

std::optional<qint64> startOfJobNs(const QJsonObject& meta)
{
    const double start = meta[u"startTime"].toDouble();
    return start > 0 && start < 8e9 ? std::optional(qint64(start) * 1'000'000'000) : std::nullopt;
}

/// Older archives say "exclusive", which is 1 for a job that has its nodes to itself.
bool sharesItsNodes(const QJsonObject& meta)
{
    if (meta[u"shared"].isString())
        return meta[u"shared"].toString() != u"none";
    return meta[u"exclusive"].toInt(1) != 1;
}

/// The meta data say how long the job ran, and on how many nodes.
void expectWholeJob(const QJsonObject& meta, Run& run)
{
    const double duration = meta[u"duration"].toDouble();
    std::set<QString> measuredHosts;
    for (Sampler& sampler : run.samplers) {
        if (duration > 0)
            sampler.expected.widen({0, duration}, Witness::StatedDuration);
        if (sampler.findSeries(SeriesRole::Power))
            measuredHosts.insert(sampler.host);
    }
    if (const int nodes = meta[u"numNodes"].toInt(); !measuredHosts.empty() && std::ssize(measuredHosts) < nodes)
        run.statedCompleteness.doubtEnergy(
            u"the archive has the power of only %1 of the job's %2 nodes"_s.arg(measuredHosts.size()).arg(nodes));
}

} // namespace

bool isJobArchive(const QByteArray& head)
{
    return head.trimmed().startsWith('{') &&
           (isJobData(head) || (head.contains("\"jobId\"") && head.contains("\"cluster\"")));
}

std::vector<Run> readJobArchive(Input& input, ReadContext& context)
{
    const bool isData = isJobData(input.head());
    std::optional<Input> other;
    for (const QString& path : isData ? QStringList{besides(input.path(), metaName)} : dataPathsBeside(input.path())) {
        if (!other && context.openCompanion && input.path() != standardInputPath)
            other = context.openCompanion(path);
    }
    if (!isData && !other)
        throw Error(u"this describes a ClusterCockpit job, but its data.json or data.json.gz is not beside it"_s);

    QJsonObject meta;
    if (other) {
        Input& file = isData ? *other : input;
        meta = parseJson(file.readAll(), file.path()).object();
    }
    Run run{.kind = u"clustercockpit"_s};
    readJobMeta(meta, run);
    Input& data = isData ? input : *other;
    addJobDevices(run, locatingErrors(data.path(), [&] { return parseJobData(data.readAll()); }), startOfJobNs(meta),
                  sharesItsNodes(meta));
    expectWholeJob(meta, run);
    if (run.samplers.empty())
        throw Error(data.path(), 0, u"the job has no samples"_s);
    std::vector<Run> runs;
    runs.push_back(std::move(run));
    return runs;
}

bool isMetaOfListedJob(const QString& path, const QStringList& paths)
{
    return QFileInfo(path).fileName() == metaName &&
           std::ranges::any_of(dataPathsBeside(path), [&](const QString& data) { return paths.contains(data); });
}

} // namespace hws
