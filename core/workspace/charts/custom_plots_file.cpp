#include "core/readers/json_file.h"
#include "core/workspace/charts/custom_plots.h"
#include "core/workspace/output/json_writer.h"
#include "core/workspace/presentation.h"

#include <QJsonArray>
#include <QJsonObject>

namespace hws {
namespace {

/// The position of each run's file among the inputs. The reruns in one file share a position.
std::vector<int> filePositions(const Workspace& workspace)
{
    const auto firstPath = [](const Run& run) {
        return run.sources.empty() ? QStringView() : QStringView(run.sources.front().path);
    };
    std::vector<int> positions;
    const Run* previous = nullptr;
    for (const OpenRun& open : workspace.runs) {
        const bool isRerun =
            previous && open.run->occurrence > previous->occurrence && firstPath(*open.run) == firstPath(*previous);
        const int step = isRerun ? 0 : 1;
        positions.push_back(positions.empty() ? 0 : positions.back() + step);
        previous = open.run.get();
    }
    return positions;
}

/// The Python tool writes every leaf as a string, and people write numbers.
QString leafText(const QJsonObject& object, QStringView key, const QString& fallback = {})
{
    const QJsonValue value = object.value(key);
    if (value.isDouble())
        return exactNumber(value.toDouble());
    return value.toString().isEmpty() ? fallback : value.toString();
}

/// Names count only if the workspace has all that the file gives. Otherwise the file is a pattern for other runs.
bool hasAllRuns(const QStringList& names, const QJsonArray& plots)
{
    for (const QJsonValue plot : plots) {
        for (const QString& key : {u"series"_s, u"right_series"_s}) {
            for (const QJsonValue series : plot[key].toArray()) {
                if (!names.contains(leafText(series.toObject(), u"run")))
                    return false;
            }
        }
    }
    return true;
}

class PlotImporter
{
public:
    PlotImporter(const Workspace& workspace, QString path, const QJsonArray& plots)
        : m_workspace(workspace)
        , m_path(std::move(path))
        , m_positions(filePositions(workspace))
        , m_names(namesFromPaths(workspace))
        , m_goesByName(hasAllRuns(m_names, plots))
    {
    }

    void addPlot(const QJsonObject& object)
    {
        CustomPlot plot{.title = leafText(object, u"title"), .against = leafText(object, u"against")};
        const QJsonArray all = object.value(u"series").toArray();
        QStringList withEvents;
        for (const QJsonValue each : object.value(u"event_series").toArray())
            withEvents.append(describe(each.toObject()));
        for (const bool isRight : {false, true}) {
            for (const QJsonValue each : isRight ? object.value(u"right_series").toArray() : all) {
                if (std::optional<CustomSeries> series = resolve(each.toObject(), plot, isRight ? mostPlotUnits : 1)) {
                    series->color = leafText(each.toObject(), u"color", nextSeriesColor(plot));
                    series->showEvents = withEvents.contains(describe(each.toObject()));
                    plot.series.push_back(std::move(*series));
                }
            }
        }
        dropLostAgainst(m_workspace, plot);
        if (!plot.series.empty())
            m_result.plots.push_back(std::move(plot));
        else if (all.isEmpty())
            warn(u"the plot \"%1\" has no list of series, and is left out"_s.arg(plot.title));
    }

    ImportedPlots take() { return std::move(m_result); }

private:
    static QString describe(const QJsonObject& object)
    {
        const auto repeat = [&](QStringView key) {
            const QString number = leafText(object, key, u"1"_s);
            return number == u"1" ? QString() : u" #"_s + number;
        };
        return u"%1.%2 of %3%4, rank %5, source %6%7"_s.arg(
            leafText(object, u"group"), leafText(object, u"metric"), leafText(object, u"device"), repeat(u"occurrence"),
            leafText(object, u"rank", u"none"_s).toLower(), leafText(object, u"source", u"s0"_s), repeat(u"rerun"));
    }

    void warn(const QString& message) { m_result.warnings.push_back({WarningKind::CustomPlots, 0, message, m_path}); }

    const OpenRun* findSource(const QJsonObject& object)
    {
        QString source = leafText(object, u"source", u"s0"_s);
        if (!m_positions.empty() && m_positions.back() == 0 && source != u"s0") {
            if (!m_goesByName)
                warn(u"%1 names another file, but only one is open; it is taken from that one"_s.arg(describe(object)));
            source = u"s0"_s;
        }
        const int rerun = leafText(object, u"rerun", u"1"_s).toInt();
        const QString name = leafText(object, u"run");
        for (size_t index = 0; index < m_positions.size(); ++index) {
            if (source == u"s%1"_s.arg(m_positions[index]) && m_workspace.runs[index].run->occurrence == rerun &&
                (!m_goesByName || m_names[qsizetype(index)] == name))
                return &m_workspace.runs[index];
        }
        return m_goesByName ? &m_workspace.runs[size_t(m_names.indexOf(name))] : nullptr;
    }

    std::optional<CustomSeries> resolve(const QJsonObject& object, const CustomPlot& plot, qsizetype mostUnits)
    {
        const OpenRun* open = findSource(object);
        const QString rank = leafText(object, u"rank", u"none"_s).toLower();
        bool hasRank = false;
        const int rankNumber = rank.toInt(&hasRank);
        CustomSeries wanted{open ? open->id : -1,
                            DeviceKey{hasRank ? std::optional(rankNumber) : std::nullopt, leafText(object, u"device"),
                                      leafText(object, u"occurrence", u"1"_s).toInt()},
                            leafText(object, u"group"), leafText(object, u"metric")};
        const Series* series = hasRank || rank == u"none" ? findSeries(m_workspace, wanted) : nullptr;
        const QStringList units = unitsOf(m_workspace, plot);
        if (!series)
            warn(u"series not found in data: %1, skipping."_s.arg(describe(object)));
        else if (series->isState())
            warn(u"%1 is a series of states, which has no curve, skipping."_s.arg(describe(object)));
        else if (units.size() >= mostUnits && !units.contains(series->unit))
            warn(u"%1 is in \"%2\" and its plot in \"%3\", skipping."_s.arg(describe(object), series->unit,
                                                                            units.last()));
        else
            return wanted;
        return std::nullopt;
    }

    const Workspace& m_workspace;
    QString m_path;
    std::vector<int> m_positions;
    QStringList m_names;
    bool m_goesByName;
    ImportedPlots m_result;
};

void writeSeriesKeys(JsonWriter& json, const Workspace& workspace, const QStringList& names, const CustomSeries& series,
                     bool withColor)
{
    const OpenRun* open = workspace.findRun(series.run);
    json.beginObject().field("group", series.group).field("metric", series.metric).field("device", series.device.name);
    json.field("rank", series.device.rankText()).field("source", sourceId(workspace, series.run));
    // The Python tool ignores this, and goes by the position.
    if (open)
        json.field("run", names[open - workspace.runs.data()]);
    if (withColor)
        json.field("color", series.color);
    // The Python tool ignores these two, and cannot tell repeats apart.
    if (series.device.occurrence > 1)
        json.field("occurrence", QString::number(series.device.occurrence));
    if (open && open->run->occurrence > 1)
        json.field("rerun", QString::number(open->run->occurrence));
    json.endObject();
}

} // namespace

ImportedPlots readCustomPlots(const Workspace& workspace, const QString& path)
{
    return parseCustomPlots(workspace, Input::open(path).readAll(), path);
}

ImportedPlots parseCustomPlots(const Workspace& workspace, const QByteArray& json, const QString& path)
{
    const QJsonObject root = parseJson(json, path).object();
    const QString version = leafText(root, u"format_version", u"1"_s);
    if (version.section(u'.', 0, 0) != u"1")
        throw Error(path, 0, u"format_version %1 is newer than this program knows; update it"_s.arg(version));
    if (!root.value(u"custom_plots").isArray())
        throw Error(path, 0, u"there is no list \"custom_plots\"; give a file that the Custom Plots tab exported"_s);
    const QJsonArray plots = root.value(u"custom_plots").toArray();
    PlotImporter importer(workspace, path, plots);
    for (const QJsonValue plot : plots)
        importer.addPlot(plot.toObject());
    return importer.take();
}

QByteArray customPlotsJson(const Workspace& workspace)
{
    const QStringList names = namesFromPaths(workspace);
    JsonWriter json;
    json.beginObject().key("custom_plots").beginArray();
    for (const CustomPlot& plot : workspace.customPlots) {
        json.beginObject().field("title", plot.title).key("series").beginArray();
        // The Python tool knows one unit and the time, and passes over the keys for anything else.
        const QStringList units = unitsOf(workspace, plot);
        const auto writeSide = [&](bool isRight) {
            for (const CustomSeries& each : plot.series) {
                if (const Series* series = findSeries(workspace, each);
                    (series && series->unit != units.first()) == isRight)
                    writeSeriesKeys(json, workspace, names, each, true);
            }
            json.endArray();
        };
        writeSide(false);
        if (units.size() > 1) {
            json.key("right_series").beginArray();
            writeSide(true);
        }
        if (!plot.against.isEmpty())
            json.field("against", plot.against);
        json.key("event_series").beginArray();
        for (const CustomSeries& series : plot.series) {
            if (series.showEvents)
                writeSeriesKeys(json, workspace, names, series, false);
        }
        json.endArray().endObject();
    }
    return json.endArray().endObject().take();
}

QString sourceId(const Workspace& workspace, RunId run)
{
    const OpenRun* open = workspace.findRun(run);
    return u"s%1"_s.arg(open ? filePositions(workspace)[static_cast<size_t>(open - workspace.runs.data())] : 0);
}

} // namespace hws
