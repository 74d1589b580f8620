#include "core/export/report/payload.h"

namespace hws {

std::optional<size_t> runIndex(const Workspace& workspace, std::optional<RunId> id)
{
    const OpenRun* run = id ? workspace.findRun(*id) : nullptr;
    return run != nullptr ? std::optional(indexIn(workspace.runs, *run)) : std::nullopt;
}

void writeRange(JsonWriter& json, QAnyStringView key, const std::optional<Range>& range)
{
    json.key(key);
    if (range)
        json.beginArray().value(range->low).value(range->high).endArray();
    else
        json.null();
}

void writeIndices(JsonWriter& json, QAnyStringView key, const std::vector<size_t>& indices)
{
    json.key(key).beginArray();
    for (const size_t index : indices)
        json.value(index);
    json.endArray();
}

} // namespace hws
