#include "core/export/report/payload.h"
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

/// The default views are about hardware. Where none of them shows anything, they would only be empty tabs.
std::vector<View> pageViews(const Workspace& workspace, const Catalog& catalog)
{
    const auto showsAnything = [&](const View& view) {
        return std::ranges::any_of(catalog.metrics, [&](const Catalog::Metric& each) { return each.isIn(view); });
    };
    const bool areUseless = workspace.views == defaultViews() && std::ranges::none_of(workspace.views, showsAnything);
    return viewTabs(areUseless ? std::vector<View>() : workspace.views);
}

} // namespace

void writeViewPayload(JsonWriter& json, const PayloadSource& source)
{
    const Catalog& catalog = source.catalog;
    writeTree(json, "deviceTree", deviceTree(catalog));
    writeTree(json, "metricTree", metricTree(catalog));

    const Visibility everything = Visibility::everything(source.workspace, catalog);
    writeObjects(json, "views", pageViews(source.workspace, catalog), [&](const View& view) {
        json.field("name", view.name).field("columns", view.columns);
        writeSections(json, layOutView(catalog, view, everything));
    });
}

} // namespace hws
