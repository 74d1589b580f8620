#include "core/export/report/payload.h"
#include "core/model/parallel.h"
#include "core/sheets/matrix_sheet.h"
#include "core/sheets/tabs.h"

#include "core/sheets/comparison_sentences.h"
#include "core/sheets/sheet_data.h"
#include "core/sheets/trend_sheet.h"
#include "core/workspace/sides.h"
#include <array>

namespace hws {
namespace {

class SheetWriter
{
public:
    SheetWriter(JsonWriter& json, const PayloadSource& source)
        : m_json(json)
        , m_source(source)
        , m_text(source.text)
    {
    }

    void write(QAnyStringView key, const Sheet& sheet)
    {
        writeObjects(m_json, key, sheet, [&](const Box& box) {
            m_text.write(m_json, "title", box.title);
            m_text.write(m_json, "footnote", box.footnote);
            if (!box.lead.isEmpty())
                m_text.write(m_json, "lead", box.lead);
            m_json.field("mayStandAbreast", mayStandAbreast(box));
            std::visit([&](const auto& content) { writeContent(content); }, box.content);
        });
    }

private:
    std::optional<size_t> linkedChart(size_t device, size_t run, const QString& metric) const
    {
        const Catalog& catalog = m_source.catalog;
        for (size_t offset = 0; offset < catalog.devices[device].chartCount; ++offset) {
            const Catalog::Chart& chart = catalog.charts[catalog.devices[device].firstChart + offset];
            if (catalog.metrics[chart.metric].name() == metric &&
                std::ranges::count(chart.curves, run, &Catalog::CurveRef::run) > 0)
                return indexIn(catalog.charts, chart);
        }
        return std::nullopt;
    }

    void writeLink(const Link& link)
    {
        if (link.isEmpty() || m_source.workspace.runs.empty())
            return;
        const Workspace& workspace = m_source.workspace;
        const size_t run = runIndex(workspace, link.run.value_or(workspace.baseline)).value_or(0);
        m_json.key("link").beginObject();
        if (link.run)
            m_json.field("run", run);
        if (link.isCulprit)
            m_json.field("isCulprit", true);
        if (const auto device = link.device ? m_source.catalog.findDevice(run, *link.device) : std::nullopt) {
            m_json.field("device", device);
            if (const auto chart = linkedChart(*device, run, link.metric))
                m_json.field("chart", chart);
        }
        if (link.zoom)
            writeRange(m_json, "zoom", link.zoom);
        m_json.endObject();
    }

    void writeUnits(QAnyStringView key, const std::vector<std::optional<QString>>& units)
    {
        m_json.key(key).beginArray();
        for (const std::optional<QString>& unit : units)
            m_json.value(unit);
        m_json.endArray();
    }

    void writeContent(const Tiles& tiles)
    {
        writeObjects(m_json.field("kind", "tiles"), "tiles", tiles.tiles, [&](const Tiles::Tile& tile) {
            m_text.write(m_json, "label", tile.label);
            m_text.write(m_json, "value", tile.value);
            m_text.write(m_json, "detail", tile.detail);
        });
    }

    void writeContent(const Sentences& sentences)
    {
        static constexpr std::array tones{"neutral", "good", "bad", "doubt"};
        m_json.field("kind", "sentences");
        writeObjects(m_json, "sentences", sentences.sentences, [&](const Sentences::Sentence& sentence) {
            m_text.write(m_json, "text", sentence.text);
            m_json.field("tone", tones.at(static_cast<size_t>(sentence.tone)));
            writeLink(sentence.link);
        });
    }

    void writeContent(const Table& table)
    {
        m_text.write(m_json.field("kind", "table"), "columns", table.columns);
        if (table.stackedColumn)
            m_json.field("stackedColumn", table.stackedColumn);
        writeUnits("units", columnUnits(table));
        writeUnits("intervalUnits", intervalUnits(table));
        writeObjects(m_json, "rows", table.rows, [&](const Table::Row& row) {
            writeLink(row.link);
            writeObjects(m_json, "cells", row.cells, [&](const Table::Cell& cell) {
                m_text.write(m_json, "text", cell.text);
                m_json.field("value", cell.value);
                if (cell.mark != Table::Mark::None)
                    m_json.field("mark", markText(cell.mark));
                if (cell.isIncomplete)
                    m_json.field("isIncomplete", true);
                if (cell.bar)
                    m_json.field("bar", cell.bar);
                if (!cell.barColor.isEmpty())
                    m_json.field("barColor", cell.barColor);
                if (cell.interval)
                    writeRange(m_json, "interval", cell.interval);
            });
        });
    }

    void writeContent(const Bars& bars)
    {
        m_text.write(m_json.field("kind", "bars"), "axisTitle", bars.axisTitle);
        m_text.write(m_json, "categories", bars.categories);
        m_text.write(m_json, "stackTexts", bars.stackTexts);
        writeObjects(m_json, "links", bars.links, [&](const Link& link) { writeLink(link); });
        writeObjects(m_json, "groups", bars.groups, [&](const Bars::Group& group) {
            m_text.write(m_json.field("color", group.color), "label", group.label);
            writeObjects(m_json, "bars", group.bars, [&](const Bars::Bar& bar) {
                m_text.write(m_json.field("value", bar.value), "text", bar.text);
                writeRange(m_json, "whisker", bar.whisker);
                if (!bar.color.isEmpty())
                    m_json.field("color", bar.color);
            });
        });
    }

    void writeContent(const Timeline& timeline)
    {
        writeObjects(m_json.field("kind", "timeline"), "rows", timeline.rows, [&](const Timeline::Row& row) {
            m_text.write(m_json.field("color", row.color), "label", row.label);
            writeObjects(m_json, "stretches", row.stretches, [&](const Timeline::Stretch& stretch) {
                writeRange(m_json, "time", stretch.time);
                m_text.write(m_json, "tooltip", stretch.tooltip);
                writeLink(stretch.link);
            });
        });
    }

    void writeContent(const Scatter& scatter)
    {
        static constexpr std::array styles{"points", "line", "dashedLine", "dots"};
        m_text.write(m_json.field("kind", "scatter"), "xTitle", scatter.xTitle);
        m_text.write(m_json.field("elapsedTitle", scatter.elapsedTitle), "yTitle", scatter.yTitle);
        writeObjects(m_json.field("isOverTime", scatter.isOverTime), "bands", scatter.bands,
                     [&](const Scatter::Band& band) {
                         writeRange(m_json.field("label", band.label).field("color", band.color), "x", band.x);
                         writeLink(band.link);
                     });
        writeObjects(m_json, "traces", scatter.traces, [&](const Scatter::Trace& trace) {
            m_json.field("color", trace.color).field("style", styles.at(static_cast<size_t>(trace.style)));
            m_text.write(m_json, "label", trace.label);
            writeObjects(m_json, "points", trace.points, [&](const Scatter::Point& point) {
                m_text.write(m_json.field("x", point.x).field("y", point.y), "label", point.label);
                m_text.write(m_json, "tooltip", point.tooltip);
                writeLink(point.link);
                if (!point.run.isEmpty())
                    m_text.write(m_json, "run", point.run);
                for (const auto& [key, interval] :
                     {std::pair("xInterval", point.xInterval), std::pair("yInterval", point.yInterval)}) {
                    if (interval)
                        writeRange(m_json, key, interval);
                }
            });
        });
    }

    JsonWriter& m_json;
    const PayloadSource& m_source;
    const PageText& m_text;
};

Box verdictBox(const Workspace& workspace, const std::vector<ComparisonLimit>& limits)
{
    const Comparison comparison(sidesOf(workspace).sides);
    try {
        return limitsBox(comparison, checkLimits(workspace, comparison, limits));
    } catch (const Error& error) {
        return {u"No verdict"_s, Sentences{{{error.text(), Sentences::Tone::Bad}}}};
    }
}

} // namespace

void writeSheetPayload(JsonWriter& json, const PayloadSource& source, const Sheet& fleet)
{
    const Workspace& workspace = source.text.workspace();
    std::vector<Sheet> summaries(workspace.runs.size());
    parallelFor(summaries.size(),
                [&](size_t run) { summaries[run] = summarySheet(workspace, source.catalog, workspace.runs[run]); });

    SheetWriter writer(json, source);
    writeObjects(json, "summaries", summaries, [&](const Sheet& sheet) { writer.write("boxes", sheet); });
    Sheet comparison = comparisonSheet(workspace, source.catalog);
    if (!source.limits.empty())
        comparison.insert(comparison.begin(), verdictBox(workspace, source.limits));
    writer.write("comparison", comparison);
    writer.write("fleet", fleet);
    writer.write("trend", hasTrend(workspace) ? trendSheet(trendOf(workspace)) : Sheet());
    writer.write("matrix", matrixSheet(workspace, source.catalog));
}

} // namespace hws
