#pragma once

#include "core/workspace/charts/plot_geometry.h"

namespace hws {

constexpr int maximumTimeBins = 10'000;
constexpr size_t maximumHeatmapCells = 20'000'000;

/// Something that a heatmap can show.
struct HeatmapSubject {
    /// For HeatmapOptions::what.
    QString what;
    /// For a menu: "Power [W]", "I/O operations".
    QString label;
    /// The layer and operation options apply, and mean or maximum does not.
    bool isIo = false;
};

/// The most telling first, then by name. Empty for a run that has neither numeric series nor I/O operations.
std::vector<HeatmapSubject> heatmapSubjects(const Run& run);

/// The run that the options ask for. Failing that, the first that has the subject, selected runs and the baseline
/// foremost. Null where no open run has anything to show, and so there is no Heatmap tab.
const OpenRun* heatmapRun(const Workspace& workspace);

struct HeatmapRow {
    /// "5", "8-15", "Rank 5 · GPU 0 (A100)" or a host's name.
    QString label;
    /// Indices into the run's samplers. Empty for I/O, and for a rank that did not record the metric.
    std::vector<size_t> samplers;
    /// What a click opens, as the run names it: the row's device that lies farthest from the median of all or, in a
    /// difference, from its counterpart.
    std::optional<DeviceKey> device;
    /// Set for devices, which data files know by their recorded names: "gpu_0 (rank 5)".
    QString recordedName;

    const QString& nameInData() const { return recordedName.isEmpty() ? label : recordedName; }
};

/// Over the rows, for each column; NaN where no row has a value.
struct HeatmapBand {
    Values minimum;
    Values median;
    Values maximum;
};

struct Heatmap {
    RunId run = 0;
    QString what;
    bool isIo = false;
    bool isDifference = false;
    bool rowsAreRanks = false;
    /// Otherwise its times are the numbers of samples.
    bool isTimed = true;

    QString title;
    /// Names the alignment and the width of a bin.
    QString xLabel;
    QString yLabel;
    /// For the colour bar: "Mean power [W]".
    QString valueLabel;
    /// For quantityText(): "W", "B", or empty for a count.
    QString unit;
    QString fileStem;

    /// From top to bottom.
    std::vector<HeatmapRow> rows;
    /// Evenly spaced, in aligned seconds; one more than there are columns.
    Values xEdges;
    /// Row after row. NaN where nothing was sampled; I/O has 0 where nothing happened.
    Values cells;
    /// The ends of the colour bar, symmetric about 0 for a difference. Nothing where every cell is empty.
    std::optional<Range> valueRange;
    HeatmapBand band;
    /// The user events of the first sampler shown, in time order.
    std::vector<EventMark> events;
    /// What a reader should know, such as that both I/O layers count the same traffic.
    QStringList notes;

    size_t columnCount() const { return xEdges.size() - 1; }
    Range timeRange() const { return {xEdges.front(), xEdges.back()}; }
    double cell(size_t row, size_t column) const { return cells[row * columnCount() + column]; }
    /// It is drawn as background: no sample, or no I/O.
    bool isEmpty(double value) const;
};

/// Workspace::heatmap of heatmapRun(), less Workspace::heatmapSubtrahend, over Workspace::zoom or else the whole run.
/// Unticked devices are left out. `fittingBins` stands in for a timeBins of 0. Runs on any thread. Throws an Error
/// that says why there is nothing to show, or which limit was passed.
Heatmap buildHeatmap(const Workspace& workspace, const Catalog& catalog, int fittingBins);

/// "2.0 to 2.5 s", or "samples 20 to 25".
QString heatmapBinText(const Heatmap& heatmap, size_t column);

/// For a tooltip, on two lines: the row and the time, then the value.
QString heatmapCellText(const Heatmap& heatmap, size_t row, size_t column);

} // namespace hws
