#include "core/workspace/tracks/measurement.h"
#include "core/workspace/tracks/track_tree.h"
#include "tests/browser/oracle/answers.h"

namespace hws::oracle {

void answerRows(JsonWriter& json, const Question& question)
{
    const auto list = [&](QStringView key) { return question.fields[key].toVariant().toStringList(); };
    const QStringList unfolded = list(u"unfolded");
    const std::vector<Track> tree =
        trackTree(question.workspace, question.catalog, Visibility::of(question.workspace, question.catalog));
    for (const TrackRow& row :
         trackRows(tree, {list(u"pinned"), list(u"order"), std::set(unfolded.begin(), unfolded.end())}))
        json.value(row.track->id);
}

void answerMeasurements(JsonWriter& json, const Question& question)
{
    const QJsonValue range = question.fields[u"range"];
    for (const Meter& meter : metersOf(question.workspace, question.catalog))
        json.value(
            meter.label +
            measure(question.workspace, question.catalog, meter, {range[0].toDouble(), range[1].toDouble()}).text());
}

} // namespace hws::oracle
