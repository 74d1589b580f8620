#include "core/workspace/heatmap/picture.h"
#include "tests/browser/oracle/answers.h"

#include <QJsonArray>

#include <cmath>

namespace hws::oracle {

void answerColors(JsonWriter& json, const Question& question)
{
    Workspace workspace = question.workspace;
    workspace.heatmap.colorMap = question.fields[u"colorMap"].toString();
    const Heatmap heatmap = buildHeatmap(workspace, question.catalog, question.fields[u"timeBins"].toInt());
    const ColorMap map = heatmapColorMap(heatmap, workspace.heatmap);
    for (const float position : colorPositions(heatmap, question.fields[u"amplify"].toInt())) {
        if (!std::isnan(position))
            json.beginObject().field("cell", map.at(position)).field("text", textColorOn(map.at(position))).endObject();
    }
}

} // namespace hws::oracle
