#include "core/export/report/payload.h"
#include "core/sheets/tab_plan.h"
#include "core/workspace/charts/layout.h"

namespace hws {
namespace {

void writeSections(JsonWriter& json, const std::vector<Section>& sections)
{
    json.key("sections").beginArray();
    for (const Section& section : sections) {
        json.beginObject().field("id", section.id).field("title", section.title).field("device", section.device);
        writeIndices(json, "charts", section.charts);
        writeSections(json, section.children);
        json.endObject();
    }
    json.endArray();
}

void writeTree(JsonWriter& json, QAnyStringView key, const std::vector<FilterBranch>& tree)
{
    writeObjects(json, key, tree, [&](const FilterBranch& branch) {
        json.field("title", branch.title);
        writeIndices(json, "leaves", branch.leaves);
    });
}

} // namespace

void writeViewPayload(JsonWriter& json, const PayloadSource& source)
{
    const Catalog& catalog = source.catalog;
    writeTree(json, "deviceTree", deviceTree(catalog));
    writeTree(json, "metricTree", metricTree(catalog));

    const Visibility everything = Visibility::everything(source.workspace, catalog);
    writeObjects(json, "views", chartTabs(source.workspace, catalog), [&](const View& view) {
        json.field("name", view.name).field("columns", view.columns);
        writeSections(json, layOutView(catalog, view, everything));
    });
}

} // namespace hws
