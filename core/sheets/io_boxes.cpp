#include "core/sheets/io_boxes.h"

#include "core/analysis/io_totals.h"

namespace hws {
namespace {

constexpr size_t busiestFileCount = 10;

Table::Cell ioCountCell(std::optional<quint64> count)
{
    return count ? Table::Cell{fixedNumber(double(*count), 0), double(*count)} : Table::Cell{dash()};
}

Table::Cell ioBytesCell(std::optional<quint64> bytes)
{
    return quantityCell(bytes ? std::optional(double(*bytes)) : std::nullopt, u"B"_s);
}

const QStringList& ioCountColumns()
{
    static const QStringList columns{u"Reads"_s, u"Bytes read"_s, u"Writes"_s, u"Bytes written"_s, u"Time in I/O"_s};
    return columns;
}

Table::Row ioCountRow(std::vector<Table::Cell> cells, const IoCounts& counts)
{
    cells.insert(cells.end(), {ioCountCell(counts.readOperations), ioBytesCell(counts.readBytes),
                               ioCountCell(counts.writeOperations), ioBytesCell(counts.writeBytes),
                               quantityCell(counts.busySeconds, u"s"_s)});
    return {std::move(cells)};
}

Table ioLayerTable(const std::vector<IoLayerTotals>& layers)
{
    Table table{.columns = QStringList{u"Layer"_s, u"Active ranks"_s} + ioCountColumns()};
    for (const IoLayerTotals& layer : layers)
        table.rows.push_back(ioCountRow({{layerName(layer.layer)}, ioCountCell(layer.activeRanks)}, layer.counts));
    return table;
}

Table busiestFileTable(const std::vector<IoLayerTotals>& layers)
{
    Table table{.columns = QStringList{u"File"_s, u"Layer"_s} + ioCountColumns()};
    for (const IoLayerTotals& layer : layers) {
        std::vector<std::pair<QString, IoCounts>> files = layer.files;
        std::ranges::stable_sort(files, std::greater(), [](const auto& file) {
            return std::pair(file.second.knownBytes(), file.second.knownOperations());
        });
        files.resize(std::min(files.size(), busiestFileCount));
        for (const auto& [name, counts] : files)
            table.rows.push_back(ioCountRow({{name}, {layerName(layer.layer)}}, counts));
    }
    return table;
}

} // namespace

void addIoBoxes(Sheet& sheet, const Run& run)
{
    if (!run.io)
        return;
    const IoTrace& trace = *run.io;
    Tiles job{{{u"Ranks"_s, fixedNumber(trace.rankCount, 0)}}};
    const std::vector<IoLayerTotals> layers = ioTotals(trace);
    if (!layers.empty()) {
        const bool namesHosts = !trace.hosts.isEmpty();
        job.tiles.push_back({u"Hosts with I/O"_s, namesHosts ? fixedNumber(double(trace.hosts.size()), 0) : dash(),
                             namesHosts ? listText(trace.hosts, 2) : u"not recorded"_s});
        const std::optional<size_t> files = ioFileCount(layers);
        job.tiles.push_back({u"Files"_s, ioCountCell(files).text, files ? QString() : u"not recorded"_s});
    }
    addBox(sheet, {u"I/O job"_s, std::move(job)});

    QString footnote;
    if (std::ranges::count(layers, IoLayer::MpiIo, &IoLayerTotals::layer) > 0 && layers.front().layer == IoLayer::Posix)
        footnote += u"MPI-IO is carried out through POSIX, so the layers do not add up. "_s;
    if (std::ranges::any_of(layers,
                            [](const auto& layer) { return !layer.activeRanks || !layer.counts.readOperations; }))
        footnote += u"A dash is what the log does not record. "_s;
    addBox(sheet, {u"I/O by layer"_s, ioLayerTable(layers),
                   footnote + u"Time is added up over ranks. The start of the job is known to the second only."_s});
    addBox(sheet, {u"Busiest files"_s, busiestFileTable(layers)});
}

} // namespace hws
