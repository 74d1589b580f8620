#include "core/workspace/heatmap/grid.h"
#include "core/workspace/heatmap/subjects.h"

namespace hws {
namespace {

/// Gives nothing for a rank that is not shown.
using RowOfRank = std::function<std::optional<size_t>(int)>;

bool isChosen(const IoOperation& operation, const HeatmapOptions& options)
{
    using Layers = HeatmapOptions::Layers;
    using Operations = HeatmapOptions::Operations;
    return options.layers != (operation.layer == IoLayer::Posix ? Layers::MpiIo : Layers::Posix) &&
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
    for (size_t row = 0; row < bins.rowCount(); ++row)
        source.rows.push_back({.label = bins.rowLabel(row, rankLabel)});
    return [bins, narrowed, rankCount](int rank) -> std::optional<size_t> {
        if (narrowed.empty())
            return rank < rankCount ? std::optional(bins.rowOf(size_t(rank))) : std::nullopt;
        const auto found = std::ranges::find(narrowed, rank);
        return found == narrowed.end() ? std::nullopt : std::optional(bins.rowOf(size_t(found - narrowed.begin())));
    };
}

struct IoBinner {
    const IoTrace& trace;
    const HeatmapOptions& options;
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
            if (!range.contains(start) || !isChosen(operation, options))
                continue;
            if (operation.rank != rank) {
                rank = operation.rank;
                row = rowOfRank(rank);
            }
            const size_t column = std::min(size_t((start - range.low) / range.span() * double(columns)), columns - 1);
            if (row)
                cells[*row * columns + column] += countsBytes ? double(operation.bytes) : 1.0;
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

HeatmapSource ioSource(const Workspace& workspace, const Catalog& catalog, const OpenRun& run, const QString& what,
                       const OpenRun* partner)
{
    if (!run.run->io)
        throw Error(u"%1 has no I/O trace; choose another run"_s.arg(run.label));
    const IoTrace& trace = *run.run->io;
    const HeatmapOptions& options = workspace.heatmap;
    const bool countsBytes = what == ioBytesSubject;
    const double offset = catalog.timeAxis.offset(trace);

    HeatmapSource source{.unit = countsBytes ? u"B"_s : QString()};
    RowOfRank rowOfRank =
        options.rows == HeatmapOptions::Rows::Hosts
            ? addIoHostRows(source, trace)
            : addIoRankRows(source,
                            partner && partner->run->io ? std::min(trace.rankCount, partner->run->io->rankCount)
                                                        : trace.rankCount,
                            narrowedRanks(trace, workspace.loadOptions.ranks), options.rankBins);
    for (const HeatmapRow& row : source.rows)
        source.keys << row.label;

    Range extent{0, run.run->statedDuration.value_or(0)};
    bool anyIsChosen = false;
    bool hasBothLayers = false;
    for (const IoOperation& operation : trace.operations) {
        extent = extent.united({operation.start, operation.end});
        anyIsChosen = anyIsChosen || isChosen(operation, options);
        hasBothLayers = hasBothLayers || operation.layer != trace.operations.front().layer;
    }
    source.extent = extent.shifted(offset);

    if (!anyIsChosen)
        source.notes << u"%1 has no operations of this layer and direction."_s.arg(run.label);
    if (hasBothLayers && options.layers == HeatmapOptions::Layers::Both)
        source.notes << u"MPI-IO is carried out through POSIX, so their sum counts that traffic twice."_s;
    if (options.rows == HeatmapOptions::Rows::Devices)
        source.notes << u"An I/O trace names no devices, so the rows are ranks."_s;
    source.bin = IoBinner{trace, options, std::move(rowOfRank), offset, countsBytes};
    return source;
}

} // namespace hws
