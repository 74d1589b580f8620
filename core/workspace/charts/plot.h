#pragma once

#include "core/workspace/charts/catalog.h"

namespace hws {

struct Curve {
    /// Keeps the sampler and the series alive.
    RunPtr run;
    const Sampler* sampler = nullptr;
    const Series* series = nullptr;
    /// Added to the sampler's times and events, it gives the shared axis.
    double offset = 0;
    /// For the legend.
    QString label;
    QString runLabel;
    QString color;
    int dash = 0;
    bool showEvents = false;
    QString eventColor;
    bool isOnRightAxis = false;
};

/// All that it takes to draw or export one chart, on any thread.
struct Plot {
    enum class Shape { Single, Comparison, Custom };

    Shape shape = Shape::Single;
    /// For people: "Rank 1 · GPU 0 (A100) · Power"
    QString heading;
    /// "Power [W]"
    QString axisTitle;
    /// Set where some curves have another unit.
    std::optional<QString> rightAxisTitle;
    bool showsSamplerEvents = false;
    /// With the recorded names: "Rank 1  ·  cpu_device  —  power.power_usage"
    QString title;
    /// "power — power_usage"
    QString shortTitle;
    /// What the files call its column; empty where that is its name.
    QString recordedName;
    QString xLabel;
    QString xDataLabel;
    QString xUnit = u"s"_s;
    /// For data files.
    QString yLabel;
    QString unit;
    /// Its curves are drawn as strips.
    bool isState = false;
    /// Several runs are open, so data files name the run of each curve.
    bool namesRuns = false;
    /// Empty for a custom plot.
    DeviceKey device;
    QString group;
    QString metric;
    /// A file name without its suffix, made of letters, digits, "_" and "-".
    QString fileStem;
    std::vector<Curve> curves;
};

/// With the curves of the selected runs.
Plot chartPlot(const Workspace& workspace, const Catalog& catalog, size_t chart);

/// `position` counts from 0, and names a plot without a title. The curves are parallel to the plot's series, except
/// that a series which a reload has lost is left out.
Plot customPlot(const Workspace& workspace, const Catalog& catalog, const CustomPlot& plot, size_t position);

/// Tells a chart from all others, in workspaces and share links.
QString chartKey(const Catalog& catalog, size_t chart);
QString deviceId(const DeviceKey& key);

/// Each character outside A-Z, a-z, 0-9, "_" and "-" becomes "_", and runs of "_" shrink to one.
QString safeFileStem(const QString& text);

} // namespace hws
