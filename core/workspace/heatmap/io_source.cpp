#include "core/workspace/heatmap/grid.h"
#include "core/workspace/heatmap/subjects.h"
#include <cmath>

namespace hws {
namespace {

/// Gives nothing for a rank that is not shown.
using RowOfRank = std::function<std::optional<size_t>(int)>;

bool isChosen(const IoOperation& operation, const HeatmapOptions& options)
{
    using Layers = HeatmapOptions::Layers;
    using Operations = HeatmapOptions::Operations;
    constexpr std::array<Layers, ioLayerCount> choices{Layers::Posix, Layers::MpiIo, Layers::Stdio};
    return (options.layers == choices[size_t(operation.layer)] ||
            (options.layers == Layers::Both && operation.layer != IoLayer::Stdio)) &&
           options.operations != (operation.isWrite ? Operations::Reads : Operations::Writes);
}

RowOfRank addIoHostRows(HeatmapSource& source, const IoTrace& trace)
{
    source.yLabel = u"Host"_s;
    for (const QString& host : trace.hosts)
        source.rows.push_back({.label = host});
    return [&trace](int rank) -> std::optional<size_t> {
        const auto host = trace.hostOfRank.find(rank);
        return host == trace.hostOfRank.end() ? std::nullopt : std::optional(size_t(host->second));
    };
}

/// `narrowed` lists the only ranks to show, unless it is empty.
RowOfRank addIoRankRows(HeatmapSource& source, int rankCount, const std::vector<int>& narrowed, int rankBins)
{
    const RowBins bins(narrowed.empty() ? size_t(rankCount) : narrowed.size(), rankBins);
    const auto rankLabel = [&](size_t item) { return QString::number(narrowed.empty() ? int(item) : narrowed[item]); };
    source.yLabel = bins.axisLabel(u"Rank"_s);
    source.rowsAreRanks = true;
    for (size_t row = 0; row < bins.rowCount(); ++row)
        source.rows.push_back({.label = bins.rowLabel(row, rankLabel)});
    return [bins, narrowed, rankCount](int rank) -> std::optional<size_t> {
        if (narrowed.empty())
            return rank < rankCount ? std::optional(bins.rowOf(size_t(rank))) : std::nullopt;
        const auto found = std::ranges::find(narrowed, rank);
        return found == narrowed.end() ? std::nullopt : std::optional(bins.rowOf(size_t(found - narrowed.begin())));
    };
}

/// `from` and `to` count in cells.
void spreadOver(std::span<double> cells, double from, double to, double amount)
{
    // Rounding errors at an edge would otherwise put tiny amounts into the next cell.
    const auto snapped = [](double place) { return std::round(place * 1e6) / 1e6; };
    const Range stretch{snapped(from), std::max(snapped(to), snapped(from) + 1e-6)};
    for (auto cell = size_t(std::clamp(stretch.low, 0.0, double(cells.size())));
         cell < cells.size() && double(cell) < stretch.high; ++cell)
        cells[cell] += amount * stretch.overlap({double(cell), double(cell + 1)}) / stretch.span();
}

struct IoBinner {
    const IoTrace& trace;
    HeatmapOptions options;
    RowOfRank rowOfRank;
    double offset = 0;
    bool countsBytes = false;

    Values operator()(const Values& edges, const std::vector<HeatmapRow>& rows, Values& /*figures*/) const
    {
        const size_t columns = edges.size() - 1;
        const Range range{edges.front(), edges.back()};
        Values cells(rows.size() * columns, 0.0);
        int rank = -1;
        std::optional<size_t> row;
        for (const IoOperation& operation : trace.operations) {
            const double start = operation.start + offset;
            const bool isSpread = operation.isBin && operation.end > operation.start;
            if ((!isSpread && !range.contains(start)) || !isChosen(operation, options))
                continue;
            if (operation.rank != rank) {
                rank = operation.rank;
                row = rowOfRank(rank);
            }
            const auto placeOf = [&](double time) { return (time - range.low) / range.span() * double(columns); };
            if (row && isSpread)
                spreadOver(std::span(cells).subspan(*row * columns, columns), placeOf(start),
                           placeOf(operation.end + offset), double(operation.bytes));
            else if (row)
                cells[*row * columns + std::min(size_t(placeOf(start)), columns - 1)] +=
                    countsBytes ? double(operation.bytes) : 1.0;
        }
        return cells;
    }
};

} // namespace

std::vector<int> narrowedRanks(const IoTrace& trace, std::vector<int> wanted)
{
    std::erase_if(wanted, [&](int rank) { return rank < 0 || rank >= trace.rankCount; });
    std::ranges::sort(wanted);
    wanted.erase(std::ranges::unique(wanted).begin(), wanted.end());
    return wanted;
}

Range ioExtent(const Run& run)
{
    Range extent{0, run.statedDuration.value_or(0)};
    for (const IoOperation& operation : run.io ? std::span(run.io->operations) : std::span<const IoOperation>())
        extent = extent.united({operation.start, operation.end});
    return extent;
}

QString binnedNote(const IoTrace& trace)
{
    return u"The log has each rank's bytes in bins of %1 s, which are spread evenly here. The bins hold no operation counts and no hosts."_s
        .arg(exactNumber(trace.binWidth));
}

HeatmapSource ioSource(const Workspace& workspace, const Catalog& catalog, const OpenRun& run, const QString& what,
                       const OpenRun* partner)
{
    if (!run.run->io)
        throw Error(u"%1 has no I/O trace; choose another run"_s.arg(run.label));
    const IoTrace& trace = *run.run->io;
    HeatmapOptions options = workspace.heatmap;
    options.layers = shownLayers(workspace);
    const bool countsBytes = what == ioBytesSubject;
    const double offset = catalog.timeAxis.offset(trace);

    bool anyIsChosen = false;
    bool isBinned = false;
    for (const IoOperation& operation : trace.operations) {
        if (isChosen(operation, options)) {
            anyIsChosen = true;
            isBinned |= operation.isBin;
        }
    }
    if (isBinned && !countsBytes)
        throw Error(u"%1 records bytes of this layer, but no operation counts; choose io.bytes"_s.arg(run.label));

    HeatmapSource source{.unit = countsBytes ? u"B"_s : QString()};
    const int rankCount =
        partner && partner->run->io ? std::min(trace.rankCount, partner->run->io->rankCount) : trace.rankCount;
    RowOfRank rowOfRank =
        options.rows == HeatmapOptions::Rows::Hosts && !trace.hosts.isEmpty() && !isBinned
            ? addIoHostRows(source, trace)
            : addIoRankRows(source, rankCount, narrowedRanks(trace, workspace.loadOptions.ranks), options.rankBins);
    for (const HeatmapRow& row : source.rows)
        source.keys << row.label;

    source.extent = ioExtent(*run.run).shifted(offset);

    if (!anyIsChosen)
        source.notes << u"%1 has no operations of this layer and direction."_s.arg(run.label);
    if (options.layers == HeatmapOptions::Layers::Both && std::ranges::count(layersOf(*run.run), options.layers) > 0)
        source.notes << u"MPI-IO is carried out through POSIX, so their sum counts that traffic twice."_s;
    if (isBinned)
        source.notes << binnedNote(trace);
    if (options.rows == HeatmapOptions::Rows::Devices)
        source.notes << u"An I/O trace names no devices, so the rows are ranks."_s;
    source.bin = IoBinner{trace, options, std::move(rowOfRank), offset, countsBytes};
    return source;
}

} // namespace hws
