#include "core/analysis/heatmap/color_map.h"
#include "core/analysis/heatmap/grid.h"
#include "core/analysis/heatmap/subjects.h"
#include "core/export/report/payload.h"

namespace hws {
namespace {

void writeColorMap(JsonWriter& json, const ColorMap& map)
{
    writeIndices(json.field("name", map.name), "stops", {map.stops.begin(), map.stops.end()});
}

void writeColorMaps(JsonWriter& json, const HeatmapOptions& options)
{
    QStringList names = colorMapNames();
    if (const auto chosen = findColorMap(options.colorMap); chosen && !names.contains(chosen->name))
        names.append(chosen->name);
    writeObjects(json, "colorMaps", names,
                 [&](const QString& name) { writeColorMap(json, findColorMap(name).value_or(divergingColorMap())); });
    writeColorMap(json.key("divergingMap").beginObject(), divergingColorMap());
    json.endObject();
}

/// Every rank that gets a row, whether or not it recorded the metric.
QStringList sampledRankTexts(const Run& run)
{
    std::set<std::optional<int>> ranks(run.ranksWithoutSampler.begin(), run.ranksWithoutSampler.end());
    for (const Sampler& sampler : run.samplers)
        ranks.insert(sampler.device.rank);
    QStringList texts;
    for (const std::optional<int>& rank : ranks)
        texts.append(DeviceKey{rank}.rankText());
    return texts;
}

void writeTrace(JsonWriter& json, const PayloadSource& source, const OpenRun& open, const StoredTrace& stored,
                const IoTrace& trace)
{
    std::set<size_t> narrowed;
    for (const int rank : source.workspace.loadOptions.ranks) {
        if (rank >= 0 && rank < trace.rankCount)
            narrowed.insert(static_cast<size_t>(rank));
    }
    json.key("trace").beginObject().field("offset", source.catalog.timeAxis.offset(trace));
    writeRange(json, "extent", ioSource(source.workspace, source.catalog, open, ioOperationsSubject).extent);
    writeIndices(json.field("rankCount", trace.rankCount), "onlyRanks", {narrowed.begin(), narrowed.end()});
    json.field("hosts", trace.hosts).field("isReduced", stored.isReduced);
    writeObjects(json, "rankHosts", trace.hostOfRank,
                 [&](const auto& entry) { json.field("rank", entry.first).field("host", entry.second); });
    for (const auto& [name, place] : stored.columns)
        writeColumnPlace(json, name, place);
    json.endObject();
}

} // namespace

void writeHeatmapPayload(JsonWriter& json, const PayloadSource& source)
{
    const Workspace& workspace = source.workspace;
    json.key("heatmap").beginObject().field("mostTimeBins", maximumTimeBins);
    json.field("mostRows", maximumHeatmapRows).field("mostCells", maximumHeatmapCells);
    writeColorMaps(json, workspace.heatmap);
    writeObjects(json, "runs", workspace.runs, [&](const OpenRun& open) {
        writeObjects(json, "subjects", heatmapSubjects(*open.run), [&](const HeatmapSubject& subject) {
            json.field("what", subject.what).field("label", subject.label).field("isIo", subject.isIo);
        });
        json.field("ranks", sampledRankTexts(*open.run));
        const std::optional<StoredTrace>& stored = source.samples.traces[indexIn(workspace.runs, open)];
        if (const std::optional<IoTrace>& trace = open.run->io; stored && trace)
            writeTrace(json, source, open, *stored, *trace);
    });
    json.endObject();
}

} // namespace hws
