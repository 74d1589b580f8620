#include "core/export/plot_data.h"

#include "core/model/parallel.h"
#include "core/workspace/charts/layout.h"
#include "core/workspace/output/csv.h"
#include "core/workspace/output/json_writer.h"

#include <atomic>
#include <cmath>
#include <limits>

namespace hws {
namespace {

struct ClippedCurve {
    Values x;
    Values y;
};

ClippedCurve clipCurve(const Curve& curve, const PlotZoom& zoom)
{
    ClippedCurve clipped;
    bool isInHole = false;
    const Column& times = curve.sampler->times;
    forEachSample(times, curve.series->values, 0, times.size(), [&](size_t, double time, double y) {
        const double x = time + curve.offset;
        if (zoom.x && !zoom.x->contains(x))
            return;
        const bool isOutside = zoom.y && !curve.series->isState() && !curve.isOnRightAxis && !zoom.y->contains(y);
        if (std::exchange(isInHole, isOutside) && isOutside)
            return;
        clipped.x.push_back(x);
        clipped.y.push_back(isOutside ? std::numeric_limits<double>::quiet_NaN() : y);
    });
    return clipped;
}

void writeCurveData(JsonWriter& json, const Curve& curve, const PlotZoom& zoom)
{
    const ClippedCurve clipped = clipCurve(curve, zoom);
    json.key("data").beginObject().key("x").beginArray();
    for (const double x : clipped.x)
        json.value(x);
    json.endArray().key("y").beginArray();
    for (const double y : clipped.y) {
        if (std::isnan(y) || curve.series->kind == Series::Kind::Number)
            json.value(y);
        else if (curve.series->isState())
            json.value(curve.series->states[static_cast<qsizetype>(y)]);
        else
            json.value(y != 0);
    }
    json.endArray().endObject().key("events").beginArray();
    for (const Event& event : curve.sampler->events) {
        const double x = event.time + curve.offset;
        if (curve.showEvents && (!zoom.x || zoom.x->contains(x)))
            json.beginObject().field("x", x).field("label", event.name).endObject();
    }
    json.endArray();
}

void writeIdentity(JsonWriter& json, const DeviceKey& device, const QString& group, const QString& metric)
{
    json.field("device", device.label()).field("rank", device.rankText()).field("group", group).field("metric", metric);
}

/// Programs may read it, so that of a custom plot has the recorded names.
QString labelInData(const Plot& plot, const Curve& curve)
{
    if (plot.shape != Plot::Shape::Custom)
        return curve.label;
    const QString label = curve.sampler->device.labelWithRank() + u" · "_s + curve.series->metric;
    return plot.namesRuns ? curve.runLabel + u" · "_s + label : label;
}

void writeOverlaySeries(JsonWriter& json, const Plot& plot, const PlotZoom& zoom)
{
    json.key("series").beginArray();
    for (const Curve& curve : plot.curves) {
        json.beginObject().field("label", labelInData(plot, curve));
        if (curve.isOnRightAxis)
            json.field("unit", curve.series->unit);
        json.key("meta").beginObject();
        if (plot.shape == Plot::Shape::Comparison)
            json.field("source", curve.runLabel);
        writeIdentity(json, curve.sampler->device, curve.series->group, curve.series->metric);
        if (plot.shape == Plot::Shape::Custom && plot.namesRuns)
            json.field("source", curve.runLabel);
        json.endObject();
        writeCurveData(json, curve, zoom);
        json.endObject();
    }
    json.endArray();
}

void writeZoomRange(JsonWriter& json, const char* key, const std::optional<Range>& range)
{
    if (range)
        json.key(key).beginArray().value(range->low).value(range->high).endArray();
    else
        json.key(key).null();
}

constexpr QByteArrayView sampleTableHeading = "run,rank,device,group,metric,unit,time_s,value\n";

void appendSampleRows(QByteArray& rows, const Curve& curve, const PlotZoom& zoom)
{
    const DeviceKey& device = curve.sampler->device;
    const Series& series = *curve.series;
    const QByteArray prefix = QByteArrayList{
        csvText(curve.runLabel),
        csvNumber(device.rank),
        csvText(device.label()),
        csvText(series.group),
        csvText(series.metric),
        csvText(series.unit),
        {}}.join(',');
    QByteArrayList states;
    for (const QString& state : series.states)
        states.append(csvText(state));
    const ClippedCurve clipped = clipCurve(curve, zoom);
    qsizetype longestValue = longestExactNumber;
    for (const QByteArray& state : std::as_const(states))
        longestValue = std::max(longestValue, state.size());
    const qsizetype filled = rows.size();
    rows.resize(filled + std::ssize(clipped.x) * (prefix.size() + longestExactNumber + longestValue + 2));
    char* end = rows.data() + filled;
    const auto append = [&](QByteArrayView text) { end = std::copy_n(text.data(), text.size(), end); };
    QByteArrayView lastValue;
    for (size_t row = 0; row < clipped.x.size(); ++row) {
        append(prefix);
        if (curve.sampler->isTimed())
            end = writeExactNumber(end, clipped.x[row]);
        *end++ = ',';
        const char* start = end;
        const double value = clipped.y[row];
        if (row > 0 && value == clipped.y[row - 1] && value != 0)
            append(lastValue);
        else if (!std::isnan(value) && series.isState())
            append(states[static_cast<qsizetype>(value)]);
        else if (!std::isnan(value))
            end = writeExactNumber(end, value);
        lastValue = {start, end};
        *end++ = '\n';
    }
    rows.resize(end - rows.data());
}

} // namespace

QByteArray plotJson(const Plot& plot, const PlotZoom& zoom)
{
    const bool isCustom = plot.shape == Plot::Shape::Custom;
    const bool isSingle = plot.shape == Plot::Shape::Single && !plot.curves.empty();
    JsonWriter json;
    const auto writeTypeAndTitle = [&] {
        json.field("type", isSingle ? u"single"_s : u"overlay"_s).field("title", plot.shortTitle);
    };
    json.beginObject().field("format_version", dataFormatVersion);
    if (isCustom) {
        writeTypeAndTitle();
    } else {
        json.key("meta").beginObject();
        writeIdentity(json, plot.device, plot.group, plot.metric);
        json.endObject();
    }
    json.key("x_axis").beginObject().field("label", plot.xDataLabel).endObject();
    json.key("y_axis").beginObject().field("label", plot.yLabel).endObject();
    if (!isCustom)
        writeTypeAndTitle();
    if (isSingle)
        writeCurveData(json, plot.curves.front(), zoom);
    else
        writeOverlaySeries(json, plot, zoom);
    json.key("view").beginObject();
    writeZoomRange(json, "x_range", zoom.x);
    writeZoomRange(json, "y_range", zoom.y);
    return json.field("zoomed", zoom.x || zoom.y).endObject().endObject().take();
}

QByteArray plotCsv(const Plot& plot, const PlotZoom& zoom)
{
    QByteArray rows = sampleTableHeading.toByteArray();
    for (const Curve& curve : plot.curves)
        appendSampleRows(rows, curve, zoom);
    return rows;
}

void writeSampleTable(const Workspace& workspace, const Catalog& catalog, QIODevice& output)
{
    std::vector<Catalog::CurveRef> curves = shownCurves(catalog, View(), Visibility::of(workspace, catalog));
    std::ranges::sort(curves, {}, [](const auto& each) { return std::tie(each.run, each.sampler, each.series); });

    output.write(sampleTableHeading.toByteArray());
    struct Piece {
        Catalog::CurveRef curve;
        QByteArray rows;
    };
    std::vector<Piece> pieces(workerCount());
    auto next = curves.begin();
    std::atomic<bool> isWritable = true;
    const auto take = [&](size_t worker) {
        if (next == curves.end() || !isWritable)
            return false;
        pieces[worker].curve = *next++;
        return true;
    };
    const auto format = [&](size_t worker) {
        auto& [curve, rows] = pieces[worker];
        const OpenRun& open = workspace.runs[curve.run];
        const Sampler& sampler = open.run->samplers[curve.sampler];
        rows.resize(0);
        appendSampleRows(rows,
                         {.sampler = &sampler,
                          .series = &sampler.series[curve.series],
                          .offset = catalog.timeAxis.offset(sampler),
                          .runLabel = open.label},
                         {});
    };
    const auto write = [&](size_t worker) {
        isWritable = isWritable && output.write(pieces[worker].rows) == pieces[worker].rows.size();
    };
    parallelInOrder(pieces.size(), {take, format, write});
}

} // namespace hws
