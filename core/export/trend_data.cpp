#include "core/export/trend_data.h"

#include "core/export/figures_json.h"
#include "core/model/time_text.h"
#include "core/workspace/output/csv.h"
#include "core/workspace/output/json_writer.h"

#include <ranges>

namespace hws {
namespace {

std::optional<QString> isoStart(const DatedRun& run)
{
    return run.date ? std::optional(utcText(*run.date)) : std::nullopt;
}

} // namespace

QByteArray trendJson(const Trend& trend)
{
    JsonWriter json;
    json.beginObject().field("format_version", dataFormatVersion).key("runs").beginArray();
    for (const DatedRun& dated : trend.runs) {
        const RunSummary& summary = *dated.run->summary;
        json.beginObject().field("label", dated.run->label).field("start", isoStart(dated));
        json.field("duration_s", summary.duration).field("energy_j", summary.energy);
        writeGivenFigures(json, asOnePhase(*dated.run->run, summary), dated.factors);
        json.field("complete", summary.completeness.isComplete()).endObject();
    }
    json.endArray().key("steps").beginArray();
    for (const History& history : trend.histories | std::views::filter(&History::isInData)) {
        for (const LevelStep& step : history.steps) {
            json.beginObject().field("phase", history.phase).field("quantity", rowOf(history.quantity).key);
            json.field("first_run", trend.runs[history.runs[step.first]].run->label)
                .field("change_percent", history.changeAt(step));
            json.field("before", step.before).field("after", step.after).endObject();
        }
    }
    return json.endArray().endObject().take();
}

QByteArray trendCsv(const Trend& trend)
{
    QByteArray text = "run,start,phase,quantity,value,step_percent\n";
    for (const History& history : trend.histories | std::views::filter(&History::isInData)) {
        for (size_t place = 0; place < history.values.size(); ++place) {
            const DatedRun& dated = trend.runs[history.runs[place]];
            const auto step = std::ranges::find(history.steps, place, &LevelStep::first);
            text += QByteArrayList{csvText(dated.run->label),
                                   csvText(isoStart(dated).value_or(QString())),
                                   csvText(history.phase.value_or(QString())),
                                   csvText(rowOf(history.quantity).key),
                                   csvNumber(history.values[place]),
                                   step == history.steps.end() ? QByteArray() : csvNumber(history.changeAt(*step))}
                        .join(',') +
                    '\n';
        }
    }
    return text;
}

} // namespace hws
