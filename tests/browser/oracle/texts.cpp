#include "core/workspace/heatmap/labels.h"
#include "core/workspace/heatmap/picture.h"
#include "core/workspace/output/csv.h"
#include "tests/browser/oracle/answers.h"

#include "core/workspace/charts/axis_ticks.h"
#include "core/workspace/charts/search_rule.h"
#include <QJsonArray>

namespace hws::oracle {

void answerNumbers(JsonWriter& json, const Question& question)
{
    for (const QJsonValue number : question.fields[u"numbers"].toArray()) {
        const double value = number.toDouble(qQNaN());
        Heatmap heatmap{.rows = {{}}, .xEdges = {0, value}, .cells = {value}};
        labelHeatmap(heatmap, {}, {}, question.catalog);
        json.beginObject().field("rounded", roundedNumber(value));
        json.field("reading", readingText(value)).field("binAxis", heatmap.xLabel).key("cells").beginArray();
        heatmap.xEdges = {0, 1};
        for (const QJsonValue unit : question.fields[u"units"].toArray()) {
            heatmap.unit = unit.toString();
            json.value(QStringList{heatmapCellText(heatmap, 0, 0).section(u'\n', 1), shortCellText(heatmap, value)});
        }
        json.endArray().endObject();
    }
}

void answerNames(JsonWriter& json, const Question& question)
{
    for (const QJsonValue each : question.fields[u"names"].toArray()) {
        const QString name = each.toString();
        json.beginObject().field("csv", QString::fromUtf8(csvText(name))).field("clipboard", clipboardCell(name));
        json.field("stem", safeFileStem(name));
        json.field("titleStem", customPlot(question.workspace, question.catalog, {.title = name}, 0).fileStem);
        json.endObject();
    }
}

void answerTicks(JsonWriter& json, const Question& question)
{
    for (const QJsonValue range : question.fields[u"ranges"].toArray()) {
        QStringList labels;
        for (const AxisTicks::Tick& tick :
             axisTicks({range[0].toDouble(), range[1].toDouble()}, question.fields[u"most"].toInt(), 99).ticks)
            labels << tick.label;
        json.value(labels);
    }
}

void answerSearches(JsonWriter& json, const Question& question)
{
    for (const QJsonValue search : question.fields[u"searches"].toArray()) {
        QStringList names = question.fields[u"names"].toVariant().toStringList();
        names.removeIf([&](const QString& name) {
            return !matchesSearch(name.section(u'\t', 0, 0), search.toString(), name.section(u'\t', 1));
        });
        std::ranges::sort(names, naturalLess);
        json.value(names);
    }
}

} // namespace hws::oracle
