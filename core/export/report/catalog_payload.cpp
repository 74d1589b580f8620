#include "core/export/report/input_words.h"
#include "core/export/report/payload.h"
#include "core/workspace/charts/custom_plots.h"
#include "core/workspace/charts/palette.h"
#include "core/workspace/charts/plot.h"
#include "core/workspace/charts/run_colors.h"

#include <QFileInfo>

namespace hws {
namespace {

void writeDeviceNames(JsonWriter& json, const DeviceKey& key)
{
    json.field("rank", key.rankText()).field("label", key.label()).field("labelWithRank", key.labelWithRank());
}

void writeRun(JsonWriter& json, const PayloadSource& source, const OpenRun& open)
{
    QStringList files;
    for (const Source& file : open.run->sources)
        files.append(QFileInfo(file.path).fileName());
    json.field("files", listText(files)).field("sourceId", sourceId(source.workspace, open.id));
    json.field("occurrence", open.run->occurrence).field("color", open.color).field("dash", open.dash);
    writeObjects(json, "samplers", open.run->samplers, [&](const Sampler& sampler) {
        writeDeviceNames(json, sampler.device);
        json.field("name", sampler.device.name).field("occurrence", sampler.device.occurrence);
        json.field("offset", source.catalog.timeAxis.offset(sampler)).field("host", sampler.host);
        json.field("isDuplicate", sampler.isDuplicate).field("isDerived", sampler.isDerived);
        json.field("isTimed", sampler.isTimed());
        writeObjects(json, "events", sampler.events, [&](const Event& event) {
            json.field("name", event.name).field("time", event.time);
            json.field("isUsers", event.role == EventRole::User);
        });
    });
}

void writeDevice(JsonWriter& json, const PayloadSource& source, const Catalog::Device& device)
{
    const SamplerHeader header =
        samplerHeader(source.workspace, source.catalog, indexIn(source.catalog.devices, device));
    writeDeviceNames(json, device.key);
    json.field("id", deviceId(device.key)).field("title", header.title);
    json.field("name", device.name).field("plainTitle", device.title()).field("color", device.color);
    json.field("firstChart", device.firstChart).field("chartCount", device.chartCount);
    writeObjects(json, "details", header.runs, [&](const SamplerHeader::RunDetails& details) {
        json.field("run", details.run).field("line", details.line);
        writeObjects(json, "facts", details.facts,
                     [&](const Fact& fact) { json.field("name", fact.name).field("text", fact.text()); });
    });
}

const Series& seriesOfCurve(const Workspace& workspace, const Catalog::CurveRef& curve)
{
    return workspace.runs[curve.run].run->samplers[curve.sampler].series[curve.series];
}

/// The strips of one chart share a legend, so its states take their colours together.
QHash<QString, QString> chartStateColors(const Workspace& workspace, const Catalog::Chart& chart)
{
    QStringList states;
    for (const Catalog::CurveRef& curve : chart.curves)
        states += seriesOfCurve(workspace, curve).states;
    states.removeDuplicates();
    const QStringList colors = stateColors(states);
    QHash<QString, QString> colorOfState;
    for (qsizetype state = 0; state < states.size(); ++state)
        colorOfState.insert(states[state], colors[state]);
    return colorOfState;
}

void writeCurves(JsonWriter& json, const PayloadSource& source, const Catalog::Chart& chart)
{
    // Where nothing is happening, a strip stays in the background.
    const QString faint = u"32"_s;
    const QHash<QString, QString> colorOfState = chartStateColors(source.workspace, chart);
    writeObjects(json, "curves", chart.curves, [&](const Catalog::CurveRef& curve) {
        const Series& series = seriesOfCurve(source.workspace, curve);
        const StoredSeries& stored = source.samples.series[curve.run][curve.sampler][curve.series];
        json.field("run", curve.run).field("sampler", curve.sampler);
        writeStoredSeries(json, series, stored);
        if (series.isState()) {
            writeObjects(json, "states", series.states, [&](const QString& name) {
                json.field("name", name)
                    .field("color", colorOfState[name] == neutralColor() ? neutralColor() + faint : colorOfState[name]);
            });
        }
    });
}

void writeCharts(JsonWriter& json, const PayloadSource& source)
{
    Workspace allSelected = source.workspace;
    for (OpenRun& run : allSelected.runs)
        run.selected = true;
    writeObjects(json, "charts", source.catalog.charts, [&](const Catalog::Chart& chart) {
        const Plot plot = chartPlot(allSelected, source.catalog, indexIn(source.catalog.charts, chart));
        json.field("device", chart.device).field("metric", chart.metric).field("unit", chart.unit);
        json.field("isState", chart.isState).field("title", plot.title).field("shortTitle", plot.shortTitle);
        json.field("valueUnit", chart.valueUnit);
        json.field("yLabel", plot.yLabel).field("fileStem", plot.fileStem);
        writeCurves(json, source, chart);
    });
}

void writePalette(JsonWriter& json)
{
    constexpr int colorsForCustomPlots = 64;
    json.field("neutralColor", neutralColor()).key("palette").beginArray();
    for (int index = 0; index < colorsForCustomPlots; ++index)
        json.beginObject().field("color", seriesColor(index)).field("dash", seriesDash(index)).endObject();
    json.endArray();
}

} // namespace

void writeCatalogPayload(JsonWriter& json, const PayloadSource& source)
{
    const Catalog& catalog = source.catalog;
    json.field("xLabel", catalog.timeAxis.title()).field("xDataLabel", catalog.timeAxis.dataLabel());
    json.field("xUnit", catalog.timeAxis.unit());
    writePalette(json);
    json.field("keepsRunColor", source.workspace.selectedRuns().size() == 1 && !colorsTellDevices(source.workspace));
    const QStringList words = inputWords(source.workspace);
    writeObjects(json, "runs", source.workspace.runs, [&](const OpenRun& run) {
        json.field("inputWord", words[qsizetype(indexIn(source.workspace.runs, run))]);
        json.field("isBaseline", run.id == source.workspace.baseline)
            .field("repeatsBaseline", run.repeat == Repeat::OfBaseline);

        writeRun(json, source, run);
    });
    writeObjects(json, "devices", catalog.devices,
                 [&](const Catalog::Device& device) { writeDevice(json, source, device); });
    writeObjects(json, "metrics", catalog.metrics, [&](const Catalog::Metric& metric) {
        json.field("group", metric.group).field("metric", metric.metric).field("name", metric.name());
        json.field("recordedName", metric.recordedName()).field("title", metric.title);
    });
    writeCharts(json, source);
}

} // namespace hws
