// report-oracle FILE FROM TO COLUMNS prints what core makes of each chart over that time range. The page works the same
// things out as the pointer moves, and its tests hold it to these answers.

#include "core/analysis/statistics.h"
#include "core/export/json_writer.h"
#include "core/workspace/plot_geometry.h"

#include <QCoreApplication>

#include <iostream>

using namespace hws;

namespace {

template <typename Numbers>
void writeNumbers(JsonWriter& json, const char* key, const Numbers& numbers)
{
    json.key(key).beginArray();
    for (const auto number : numbers)
        json.value(number);
    json.endArray();
}

void writeLine(JsonWriter& json, const Curve& curve, Range range, int columns)
{
    const RangeStatistics figures = rangeStatistics(*curve.sampler, *curve.series, range);
    json.key("statistics").beginObject().field("samples", figures.samples).field("mean", figures.mean);
    json.field("minimum", figures.minimum).field("maximum", figures.maximum).endObject();
    json.field("meanText", roundedNumber(figures.mean)).field("energyText", quantityText(figures.joules, u"J"_s));
    json.key("reduced").beginArray();
    for (const QList<QPointF>& stretch : reduceToPixels(curve, range, columns)) {
        json.beginArray();
        for (const QPointF& point : stretch)
            json.beginArray().value(point.x()).value(point.y()).endArray();
        json.endArray();
    }
    json.endArray();
}

void writeChart(JsonWriter& json, const Plot& plot, Range range, int columns)
{
    const Curve& curve = plot.curves.front();
    json.beginObject().field("title", plot.title).field("isState", plot.isState);
    writeNumbers(json, "times", curve.sampler->times);
    writeNumbers(json, "values", curve.series->values);
    writeNumbers(json, "resumptions", curve.sampler->resumptions);
    json.field("nearest", nearestSample(curve, range.low));
    if (plot.isState) {
        json.key("stretches").beginArray();
        for (const StateStretch& stretch : stateStretches(curve, range)) {
            writeNumbers(json.beginObject(), "time", Values{stretch.time.low, stretch.time.high});
            json.field("state", stretch.state).endObject();
        }
        json.endArray();
    } else {
        writeLine(json, curve, range, columns);
    }
    json.endObject();
}

} // namespace

int main(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    const QStringList arguments = QCoreApplication::arguments();
    const Range range{arguments.value(2).toDouble(), arguments.value(3).toDouble()};
    Workspace workspace;
    workspace.addRuns(withSummaries(loadPaths({arguments.value(1)}).runs));
    const Catalog catalog = buildCatalog(workspace);

    JsonWriter json(JsonWriter::Style::Compact);
    json.beginArray();
    for (size_t chart = 0; chart < catalog.charts.size(); ++chart)
        writeChart(json, chartPlot(workspace, catalog, chart), range, arguments.value(4).toInt());
    std::cout << json.endArray().take().toStdString();
    return catalog.charts.empty() ? 1 : 0;
}
