#include "core/sheets/io_boxes.h"

#include "core/analysis/io_totals.h"

#include <numeric>

namespace hws {
namespace {

constexpr size_t busiestFileCount = 10;

Table::Cell ioCountCell(quint64 count)
{
    return {fixedNumber(double(count), 0), double(count)};
}

const QStringList& ioCountColumns()
{
    static const QStringList columns{u"Reads"_s, u"Bytes read"_s, u"Writes"_s, u"Bytes written"_s, u"Time in I/O"_s};
    return columns;
}

Table::Row ioCountRow(std::vector<Table::Cell> cells, const IoCounts& counts)
{
    cells.insert(cells.end(), {ioCountCell(counts.readOperations), quantityCell(double(counts.readBytes), u"B"_s),
                               ioCountCell(counts.writeOperations), quantityCell(double(counts.writeBytes), u"B"_s),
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

Table busiestFileTable(const IoTrace& trace, const std::vector<IoLayerTotals>& layers)
{
    Table table{.columns = QStringList{u"File"_s, u"Layer"_s} + ioCountColumns()};
    for (const IoLayerTotals& layer : layers) {
        std::vector<size_t> files(layer.files.size());
        std::iota(files.begin(), files.end(), size_t(0));
        std::erase_if(files, [&](size_t file) { return layer.files[file].operations() == 0; });
        std::ranges::stable_sort(files, std::greater(), [&](size_t file) {
            return std::pair(layer.files[file].bytes(), layer.files[file].operations());
        });
        files.resize(std::min(files.size(), busiestFileCount));
        for (const size_t file : files)
            table.rows.push_back(
                ioCountRow({{trace.files[qsizetype(file)]}, {layerName(layer.layer)}}, layer.files[file]));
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
    if (!trace.operations.empty()) {
        job.tiles.push_back(
            {u"Hosts with I/O"_s, fixedNumber(double(trace.hosts.size()), 0), listText(trace.hosts, 2)});
        job.tiles.push_back({u"Files"_s, fixedNumber(double(trace.files.size()), 0)});
    }
    addBox(sheet, {u"I/O job"_s, std::move(job)});

    const std::vector<IoLayerTotals> layers = ioTotals(trace);
    const QString overlap =
        layers.size() > 1 ? u"MPI-IO is carried out through POSIX, so the layers do not add up. "_s : QString();
    addBox(sheet, {u"I/O by layer"_s, ioLayerTable(layers),
                   overlap + u"Time is added up over ranks. The start of the job is known to the second only."_s});
    addBox(sheet, {u"Busiest files"_s, busiestFileTable(trace, layers)});
}

} // namespace hws
