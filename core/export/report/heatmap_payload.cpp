#include "core/export/report/payload.h"
#include "core/workspace/heatmap/color_map.h"
#include "core/workspace/heatmap/grid.h"
#include "core/workspace/heatmap/labels.h"
#include "core/workspace/heatmap/subjects.h"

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

void writeTrafficNames(JsonWriter& json)
{
    json.key("layerNames").beginObject();
    for (size_t index = 0; index < pageLayerIds.size(); ++index)
        json.field(pageLayerIds.at(index), layersText(static_cast<HeatmapOptions::Layers>(index)));
    json.endObject().key("operationNames").beginObject();
    for (size_t index = 0; index < pageOperationIds.size(); ++index)
        json.field(pageOperationIds.at(index), operationsText(static_cast<HeatmapOptions::Operations>(index)));
    json.endObject();
}

/// One for each unit that a metric was recorded in, since the ticked devices decide which is shown.
void writeMeasures(JsonWriter& json, const Catalog& catalog)
{
    std::set<std::tuple<QString, bool, QString>> measures{{ioOperationsSubject, true, {}},
                                                          {ioBytesSubject, true, u"B"_s}};
    for (const Catalog::Chart& chart : catalog.charts) {
        if (!chart.isState)
            measures.emplace(catalog.metrics[chart.metric].name(), false, chart.unit);
    }
    writeObjects(json, "measures", measures, [&](const auto& measure) {
        const auto& [what, isIo, unit] = measure;
        json.field("what", what).field("isIo", isIo).field("unit", unit);
        for (size_t cell = 0; cell < pageCellIds.size(); ++cell)
            json.field(pageCellIds.at(cell),
                       measureText(catalog, what, isIo, unit, static_cast<HeatmapOptions::Cell>(cell)));
    });
}

QStringList sampledRankTexts(const Run& run)
{
    QStringList texts;
    for (const std::optional<int>& rank : sampledRanks(run))
        texts.append(DeviceKey{rank}.rankText());
    return texts;
}

void writeTrace(JsonWriter& json, const PayloadSource& source, const OpenRun& open, const StoredTrace& stored,
                const IoTrace& trace)
{
    const std::vector<int> narrowed = narrowedRanks(trace, source.workspace.loadOptions.ranks);
    json.key("trace").beginObject().field("offset", source.catalog.timeAxis.offset(trace));
    writeRange(json, "extent", ioExtent(*open.run).shifted(source.catalog.timeAxis.offset(trace)));
    QStringList layers;
    for (const HeatmapOptions::Layers layer : layersOf(*open.run))
        layers << QString::fromLatin1(pageLayerIds.at(size_t(layer)));
    json.field("layers", layers).field("binnedNote", binnedNote(trace));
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
    writeTrafficNames(json);
    writeMeasures(json, source.catalog);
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
