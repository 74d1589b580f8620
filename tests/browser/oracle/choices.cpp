#include "core/workspace/charts/custom_plots.h"
#include "tests/browser/oracle/answers.h"

#include <QJsonArray>

namespace hws::oracle {
namespace {

void writeImport(JsonWriter& json, Workspace workspace, const QByteArray& text)
{
    const ImportedPlots imported = parseCustomPlots(workspace, text, {});
    workspace.customPlots = imported.plots;
    json.field("file", QString::fromUtf8(customPlotsJson(workspace))).key("warnings").beginArray();
    for (const Warning& warning : imported.warnings)
        json.value(warning.message);
    json.endArray();
}

void hide(std::vector<bool>& isShown, const QJsonValue& indices)
{
    for (const QJsonValue index : indices.toArray())
        isShown.at(static_cast<size_t>(index.toInt())) = false;
}

void writeSections(JsonWriter& json, const std::vector<Section>& sections)
{
    json.beginArray();
    for (const Section& section : sections) {
        json.beginObject().field("id", section.id).field("title", section.title).field("device", section.device);
        json.key("charts").beginArray();
        for (const size_t chart : section.charts)
            json.value(chart);
        writeSections(json.endArray().key("sections"), section.children);
        json.endObject();
    }
    json.endArray();
}

} // namespace

void answerImports(JsonWriter& json, const Question& question)
{
    for (const QJsonValue text : question.fields[u"texts"].toArray()) {
        json.beginObject();
        try {
            writeImport(json, question.workspace, text.toString().toUtf8());
        } catch (const Error&) {
            json.field("isRefused", true);
        }
        json.endObject();
    }
}

void answerSections(JsonWriter& json, const Question& question)
{
    const auto& [fields, workspace, catalog] = question;
    Visibility visibility = Visibility::everything(workspace, catalog);
    hide(visibility.runs, fields[u"hiddenRuns"]);
    hide(visibility.devices, fields[u"hiddenDevices"]);
    hide(visibility.metrics, fields[u"hiddenMetrics"]);
    for (const View& view : viewTabs(workspace.views))
        writeSections(json, layOutView(catalog, view, visibility));
}

} // namespace hws::oracle
