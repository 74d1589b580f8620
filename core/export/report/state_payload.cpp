#include "core/export/report/payload.h"
#include "core/sheets/tab_plan.h"
#include "core/workspace/heatmap/heatmap.h"
#include "core/workspace/heatmap/subjects.h"
#include "core/workspace/presentation.h"

namespace hws {
namespace {

void writeCustomSeries(JsonWriter& json, const PayloadSource& source, const CustomPlot& plot)
{
    json.key("series").beginArray();
    for (const CustomSeries& series : plot.series) {
        const auto run = runIndex(source.workspace, series.run);
        const auto device = run ? source.catalog.findDevice(*run, series.device) : std::nullopt;
        if (!device)
            continue;
        json.beginObject().field("run", run).field("device", deviceId(source.catalog.devices[*device].key));
        json.field("group", series.group).field("metric", series.metric);
        json.field("color", series.color).field("showEvents", series.showEvents).endObject();
    }
    json.endArray();
}

void writeHeatmapChoices(JsonWriter& json, const Workspace& workspace)
{
    const HeatmapOptions& options = workspace.heatmap;
    const OpenRun* run = heatmapRun(workspace);
    json.key("heatmap").beginObject().field("run", run != nullptr ? indexIn(workspace.runs, *run) : 0);
    json.field("subtrahend", runIndex(workspace, workspace.heatmapSubtrahend)).field("what", options.what);
    json.field("timeBins", options.timeBins).field("rankBins", options.rankBins);
    json.field("rows", options.rows ? pageRowIds.at(static_cast<size_t>(*options.rows)) : "automatic");
    json.field("cell", pageCellIds.at(static_cast<size_t>(options.cell)));
    json.field("layers", pageLayerIds.at(static_cast<size_t>(shownLayers(workspace))));
    json.field("operations", pageOperationIds.at(static_cast<size_t>(options.operations)));
    json.field("sortByDeviation", options.sortByDeviation).field("colorMap", options.colorMap.toLower());
    json.field("showValues", options.showValues).field("amplify", options.amplify).endObject();
}

QStringList listOfSet(const std::set<QString>& texts)
{
    return {texts.begin(), texts.end()};
}

void writeTimelineChoices(JsonWriter& json, const Workspace& workspace)
{
    writeRange(json.field("samplerEvents", workspace.showsSamplerEvents), "mark", workspace.mark);
    writeObjects(json, "notes", workspace.notes,
                 [&](const Note& note) { writeRange(json.field("text", note.text), "time", note.time); });
    const TrackChoices& tracks = workspace.tracks;
    json.key("tracks")
        .beginObject()
        .field("pinned", tracks.pinned)
        .field("order", tracks.order)
        .field("unfolded", listOfSet(tracks.unfolded));
    writeObjects(json, "heights", tracks.heights,
                 [&](const auto& own) { json.field("id", own.first).field("height", own.second); });
    json.endObject();
}

} // namespace

void writeStatePayload(JsonWriter& json, const PayloadSource& source)
{
    const Workspace& workspace = source.workspace;
    QStringList hiddenDevices;
    for (const DeviceKey& device : workspace.filters.hiddenDevices)
        hiddenDevices.append(deviceId(device));

    const AnswerPlace answer = answerOf(workspace);
    json.key("state").beginObject().field("tab", workspace.currentTab.isEmpty() ? answer.tab : workspace.currentTab);
    json.field("summaryRun", runIndex(workspace, answer.run).value_or(0));
    const QStringList keys = namesFromPaths(workspace);
    writeObjects(json, "runs", workspace.runs, [&](const OpenRun& run) {
        json.field("key", keys[qsizetype(indexIn(workspace.runs, run))]);
        json.field("label", run.label).field("selected", run.selected).field("showEvents", run.showEvents);
    });
    json.field("hiddenDevices", hiddenDevices).field("hiddenMetrics", listOfSet(workspace.filters.hiddenMetrics));
    json.field("collapsed", listOfSet(workspace.collapsedSections)).field("linkedZoom", workspace.linkedZoom);
    writeRange(json, "zoom", workspace.zoom);
    writeHeatmapChoices(json, workspace);
    writeObjects(json, "ownZooms", workspace.ownZooms, [&](const auto& own) {
        // The key of a custom plot goes on with its series, which the page has no use for.
        writeRange(json.field("chart", own.first.section(u'\t', 0, 0)), "x", own.second.x);
        writeRange(json, "y", own.second.y);
    });
    writeTimelineChoices(json, workspace);
    writeObjects(json, "customPlots", workspace.customPlots, [&](const CustomPlot& plot) {
        json.field("title", plot.title).field("against", plot.against);
        writeCustomSeries(json, source, plot);
    });
    json.endObject();
}

} // namespace hws
