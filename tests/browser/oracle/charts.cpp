#include "core/analysis/statistics/statistics.h"
#include "core/workspace/charts/plot_geometry.h"
#include "tests/browser/oracle/answers.h"

#include <QJsonArray>

namespace hws::oracle {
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

void answerCharts(JsonWriter& json, const Question& question)
{
    const auto& [fields, workspace, catalog] = question;
    const Range range{fields[u"range"][0].toDouble(), fields[u"range"][1].toDouble()};
    for (size_t chart = 0; chart < catalog.charts.size(); ++chart)
        writeChart(json, chartPlot(workspace, catalog, chart), range, fields[u"columns"].toInt());
}

} // namespace hws::oracle
