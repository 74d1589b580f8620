#include "core/export/heatmap_data.h"

#include "core/workspace/output/csv.h"
#include "core/workspace/output/json_writer.h"

#include <cmath>
#include <span>

namespace hws {
namespace {

/// A count is written as an integer, never as 1e+06.
bool isWholeCount(const Heatmap& heatmap, double value)
{
    return heatmap.isIo && std::abs(value) < 9e18 && value == std::trunc(value);
}

void writeHeatmapNumbers(JsonWriter& json, const Heatmap& heatmap, std::span<const double> values)
{
    json.beginArray();
    for (const double value : values) {
        if (isWholeCount(heatmap, value))
            json.value(qint64(value));
        else
            json.value(value);
    }
    json.endArray();
}

} // namespace

QByteArray heatmapJson(const Heatmap& heatmap)
{
    JsonWriter json(JsonWriter::Style::Compact);
    json.beginObject().field("format_version", dataFormatVersion).field("title", heatmap.title);
    json.field("what", heatmap.what).field("measure", heatmap.valueLabel).field("unit", heatmap.unit);
    json.field("x_label", heatmap.xLabel).field("y_label", heatmap.yLabel).field("notes", heatmap.notes);
    json.key("rows").beginArray();
    for (const HeatmapRow& row : heatmap.rows)
        json.value(row.nameInData());
    json.endArray();
    if (!heatmap.isTimed)
        json.field("x_unit", "sample");
    writeHeatmapNumbers(json.key("x_edges_s"), heatmap, heatmap.xEdges);

    const size_t columns = heatmap.columnCount();
    json.key("cells").beginArray();
    for (size_t row = 0; row < heatmap.rows.size(); ++row)
        writeHeatmapNumbers(json, heatmap, std::span(heatmap.cells).subspan(row * columns, columns));
    json.endArray().key("band").beginObject();
    writeHeatmapNumbers(json.key("minimum"), heatmap, heatmap.band.minimum);
    writeHeatmapNumbers(json.key("median"), heatmap, heatmap.band.median);
    writeHeatmapNumbers(json.key("maximum"), heatmap, heatmap.band.maximum);
    return json.endObject().endObject().take() + '\n';
}

QByteArray heatmapCsv(const Heatmap& heatmap)
{
    std::vector<QByteArray> times;
    times.reserve(heatmap.columnCount());
    for (size_t column = 0; column < heatmap.columnCount(); ++column)
        times.emplace_back(',' + csvNumber(heatmap.xEdges[column]) + ',' + csvNumber(heatmap.xEdges[column + 1]) + ',');

    QByteArray text = heatmap.isTimed ? "row,start_s,end_s,value\n" : "row,start_sample,end_sample,value\n";
    for (size_t row = 0; row < heatmap.rows.size(); ++row) {
        const QByteArray label = csvText(heatmap.rows[row].nameInData());
        for (size_t column = 0; column < times.size(); ++column) {
            const double value = heatmap.cell(row, column);
            text.append(label).append(times[column]);
            if (!std::isnan(value))
                text += isWholeCount(heatmap, value) ? QByteArray::number(qint64(value)) : csvNumber(value);
            text += '\n';
        }
    }
    return text;
}

} // namespace hws
