#pragma once

#include "core/workspace/charts/layout.h"

namespace hws {

// The rules of the plot builder.

/// Those of its left and right axis, as far as its series have fixed them. One may be the empty unit.
QStringList unitsOf(const Workspace& workspace, const CustomPlot& plot);
constexpr qsizetype mostPlotUnits = 2;

/// The first palette colour that the plot does not use.
QString nextSeriesColor(const CustomPlot& plot);

/// A plot is hidden when none of its series has both its device and its metric ticked. An empty one always shows.
bool isShown(const Workspace& workspace, const Catalog& catalog, const Visibility& visibility, const CustomPlot& plot);

/// The series that one curve of the catalog stands for, without a colour.
CustomSeries customSeriesOf(const Workspace& workspace, const Catalog::CurveRef& curve);

/// "GPU 0 (A100) · Power", behind the label of its run where several are open.
QString customSeriesLabel(const Workspace& workspace, const Catalog& catalog, const OpenRun& run,
                          const Sampler& sampler, const Series& series);

/// The series that some series of the left axis can be plotted against, each name once.
std::vector<const Series*> seriesToPlotAgainst(const Workspace& workspace, const CustomPlot& plot);

/// The plot goes back to the time once none of its series has what it was plotted against.
void dropLostAgainst(const Workspace& workspace, CustomPlot& plot);

/// Null where the run or the series is gone.
const Series* findSeries(const Workspace& workspace, const CustomSeries& series);
const Sampler* findSampler(const Workspace& workspace, const CustomSeries& series);

// custom_plots.json, which the Python tool reads and writes too.

struct ImportedPlots {
    std::vector<CustomPlot> plots;
    /// One for each series that was skipped.
    std::vector<Warning> warnings;
};

/// Both throw Error for broken JSON.
ImportedPlots readCustomPlots(const Workspace& workspace, const QString& path);
ImportedPlots parseCustomPlots(const Workspace& workspace, const QByteArray& json, const QString& path);

QByteArray customPlotsJson(const Workspace& workspace);

/// How that file names a run: "s1" for the second input file.
QString sourceId(const Workspace& workspace, RunId run);

} // namespace hws
