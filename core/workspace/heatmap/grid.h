#pragma once

#include "core/workspace/heatmap/heatmap.h"

#include <functional>

namespace hws {

/// More ranks or devices than this share rows.
constexpr size_t maximumHeatmapRows = 100'000;

/// The rows of one run's heatmap, and the means to fill them.
struct HeatmapSource {
    std::vector<HeatmapRow> rows;
    /// Parallel to the rows: what pairs a row with one of another run.
    QStringList keys;
    QString yLabel;
    bool rowsAreRanks = false;
    bool isTimed = true;
    QString unit;
    /// The aligned time that the data covers.
    Range extent;
    std::vector<EventMark> events;
    QStringList notes;
    /// For each sampler of the run that is shown, the name under which other runs pair up with it.
    std::map<size_t, DeviceKey> sharedKeys;
    /// Returns the cells between these edges, and gives each sampler its figure over all of them.
    std::function<Values(const Values& edges, const std::vector<HeatmapRow>& rows, Values& figures)> bin;
};

/// Both refer to their arguments. They throw an Error where there can be no rows. With a `partner`, they hold only what
/// that run has too, so that ranks fall into the same bins in both.
HeatmapSource metricSource(const Workspace& workspace, const Catalog& catalog, const OpenRun& run, const QString& what,
                           const OpenRun* partner = nullptr);
HeatmapSource ioSource(const Workspace& workspace, const Catalog& catalog, const OpenRun& run, const QString& what,
                       const OpenRun* partner = nullptr);

/// In the trace's own time.
Range ioExtent(const Run& run);
/// For a heatmap that shows bins.
QString binnedNote(const IoTrace& trace);

/// Every rank that gets a row, whether or not it recorded the metric, in order.
std::vector<std::optional<int>> sampledRanks(const Run& run);

/// Those of the `wanted` ranks that the trace has, in order and each once.
std::vector<int> narrowedRanks(const IoTrace& trace, std::vector<int> wanted);

/// Spreads items over rows in order, as evenly as they go.
class RowBins
{
public:
    /// `wantedRows` is 0 for a row each.
    RowBins(size_t items, int wantedRows);

    size_t rowCount() const { return m_rows; }
    size_t rowOf(size_t item) const { return item * m_rows / m_items; }
    size_t firstItem(size_t row) const { return (row * m_items + m_rows - 1) / m_rows; }
    /// "5" or "8-15"
    QString rowLabel(size_t row, const std::function<QString(size_t)>& itemLabel) const;
    /// "Rank" or "Rank (10 or 11 a row)"
    QString axisLabel(const QString& noun) const;

private:
    size_t m_items;
    size_t m_rows;
};

} // namespace hws
