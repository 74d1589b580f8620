#include "core/export/io_json.h"

#include "core/analysis/io_totals.h"

namespace hws {

void writeIoTotals(JsonWriter& json, const std::optional<IoTrace>& trace)
{
    if (!trace) {
        json.null();
        return;
    }
    json.beginObject().field("ranks", trace->rankCount).field("hosts", trace->hosts);
    const std::vector<IoLayerTotals> layers = ioTotals(*trace);
    json.field("files", trace->files.isEmpty() ? ioFileCount(layers) : size_t(trace->files.size()));
    json.key("layers").beginObject();
    for (const IoLayerTotals& layer : layers) {
        json.key(layerName(layer.layer).remove(u'-').toLower()).beginObject();
        json.field("read_ops", layer.counts.readOperations).field("read_bytes", layer.counts.readBytes);
        json.field("write_ops", layer.counts.writeOperations).field("write_bytes", layer.counts.writeBytes);
        json.field("active_ranks", layer.activeRanks).endObject();
    }
    json.endObject().endObject();
}

} // namespace hws
