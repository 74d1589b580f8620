#pragma once

#include "core/export/report/page_text.h"
#include "core/export/report/sample_blocks.h"
#include "core/sheets/sheet.h"
#include "core/workspace/charts/plot.h"

#include "core/analysis/comparison/comparison_limit.h"
#include <array>

namespace hws {

// The index of a report: all that can be worked out ahead. resources/report/data/payload.ts has its types. Runs,
// devices, metrics and charts are referred to by index.

struct PayloadSource {
    const Workspace& workspace;
    const Catalog& catalog;
    const SampleBlocks& samples;
    const PageText& text;
    const std::vector<ComparisonLimit>& limits;
};

/// Each of these adds its keys to the open object.
void writeCatalogPayload(JsonWriter& json, const PayloadSource& source);
void writeViewPayload(JsonWriter& json, const PayloadSource& source);
void writeSheetPayload(JsonWriter& json, const PayloadSource& source, const Sheet& fleet);
void writeHeatmapPayload(JsonWriter& json, const PayloadSource& source);
void writeStatePayload(JsonWriter& json, const PayloadSource& source);

// How the page and its share links spell the values of HeatmapOptions, in their order.
inline constexpr std::array pageRowIds{"ranks", "devices", "hosts"};
inline constexpr std::array pageCellIds{"mean", "maximum", "minimum", "sum"};
inline constexpr std::array pageLayerIds{"posix", "mpiio", "both", "stdio"};
inline constexpr std::array pageOperationIds{"reads", "writes", "both"};

std::optional<size_t> runIndex(const Workspace& workspace, std::optional<RunId> id);

/// As [low, high], or null.
void writeRange(JsonWriter& json, QAnyStringView key, const std::optional<Range>& range);
void writeIndices(JsonWriter& json, QAnyStringView key, const std::vector<size_t>& indices);

/// An array with an object for each item, which `writeFields` fills.
template <typename Items, typename WriteFields>
void writeObjects(JsonWriter& json, QAnyStringView key, const Items& items, const WriteFields& writeFields)
{
    json.key(key).beginArray();
    for (const auto& item : items) {
        json.beginObject();
        writeFields(item);
        json.endObject();
    }
    json.endArray();
}

/// The position of an element in its vector.
template <typename Item>
size_t indexIn(const std::vector<Item>& items, const Item& item)
{
    return static_cast<size_t>(&item - items.data());
}

} // namespace hws
