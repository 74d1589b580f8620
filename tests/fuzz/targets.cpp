// One libFuzzer program for every parser. HWS_FUZZ_TARGET picks which; scripts/fuzz runs them in turn.

#include "core/export/analysis_data.h"
#include "core/export/plot_data.h"
#include "core/export/summary_data.h"
#include "core/readers/hws/lines.h"
#include "core/readers/hws/number_list.h"
#include "core/sheets/tabs.h"
#include "core/workspace/custom_plots.h"
#include "core/workspace/heatmap/heatmap.h"
#include "core/workspace/plot_geometry.h"
#include "core/workspace/workspace_file.h"
#include "tests/support/files.h"
#include "tests/support/recordings.h"

#include <QBuffer>

#include <cmath>
#include <map>

namespace hws::test {
namespace {

/// What a parser accepts must also be safe to show.
void present(const Workspace& workspace)
{
    const Catalog catalog = buildCatalog(workspace);
    summaryJson(workspace);
    comparisonSheet(workspace, catalog);
    if (!workspace.runs.empty())
        summarySheet(workspace, catalog, workspace.runs.front());
    for (const View& view : viewTabs(workspace.views))
        layOutView(catalog, view, Visibility::of(workspace, catalog));
    for (size_t device = 0; device < catalog.devices.size(); ++device)
        samplerHeader(workspace, catalog, device);
    for (size_t chart = 0; chart < catalog.charts.size(); ++chart) {
        const Plot plot = chartPlot(workspace, catalog, chart);
        for (const Curve& curve : plot.curves) {
            reduceToPixels(curve, workspace.zoom.value_or(timeExtent(plot)), 8);
            sampleText(*curve.series, 0);
        }
    }
    for (const CustomPlot& plot : workspace.customPlots)
        customPlot(workspace, catalog, plot, 0);
    QBuffer table;
    table.open(QIODevice::WriteOnly);
    writeSampleTable(workspace, catalog, table);
    errorOf([&] {
        analysisJson(analyse(workspace.selectedRuns(), analyseMatrix(workspace.selectedRuns(), workspace.matrix)),
                     true);
    });
    errorOf([&] { buildHeatmap(workspace, catalog, 4); });
}

const Workspace& twoSmallRuns()
{
    static const Workspace workspace = workspaceOfRuns(
        runsOf(SamplerText().onRank(0) + SamplerText().onRank(1) + SamplerText{.energy = "0, 1, 2"}.onRank(0)));
    return workspace;
}

void fuzzRecording(const QByteArray& bytes)
{
    present(workspaceOfRuns(runsOf(bytes)));
}

/// The quick conversions of a list must give what from_chars gives for each item alone.
void fuzzNumbers(const QByteArray& bytes)
{
    const std::optional<Values> quick = parseNumberList({bytes.constData(), static_cast<size_t>(bytes.size())});
    Values plain;
    const QByteArrayList items = bytes.split(',');
    for (const QByteArray& item : items) {
        if (const std::optional<double> number = parseNumber(yaml_lines::trimmed(item.toStdString())))
            plain.push_back(*number);
    }
    const auto same = [](double left, double right) {
        return left == right || (std::isnan(left) && std::isnan(right));
    };
    if (quick.has_value() != (std::ssize(plain) == items.size()) || (quick && !std::ranges::equal(*quick, plain, same)))
        qFatal("The conversions of a list differ");
}

void fuzzViews(const QByteArray& bytes)
{
    Workspace workspace = twoSmallRuns();
    const ViewConfig config = parseViewConfig(bytes, {});
    workspace.views = config.views;
    unmatchedMetrics(config, buildCatalog(workspace));
    present(workspace);
}

void fuzzCustomPlots(const QByteArray& bytes)
{
    Workspace workspace = twoSmallRuns();
    workspace.customPlots = parseCustomPlots(workspace, bytes, {}).plots;
    if (parseCustomPlots(workspace, customPlotsJson(workspace), {}).plots.size() != workspace.customPlots.size())
        qFatal("Custom plots were lost on the way out and in");
    present(workspace);
}

void fuzzWorkspace(const QByteArray& bytes)
{
    // The seed's recordings lie at these paths.
    static const Scratch scratch;
    [[maybe_unused]] static const QStringList recordings{
        scratch.write(u"hws/before.yaml"_s, SamplerText().document()),
        scratch.write(u"hws/appended_runs.yaml"_s, SamplerText().onRank(0) + SamplerText().onRank(0))};
    present(openWorkspace(scratch.write(u"workspace/fuzzed.hwsw"_s, bytes)).workspace);
}

using FuzzTarget = void (*)(const QByteArray&);

FuzzTarget chosenTarget()
{
    // Content chooses the reader, so the kinds of recording differ only in their seeds.
    const std::map<QByteArray, FuzzTarget> targets{
        {"hws", fuzzRecording},       {"darshan", fuzzRecording}, {"perf", fuzzRecording},
        {"pipeline", fuzzRecording},  {"views", fuzzViews},       {"custom-plots", fuzzCustomPlots},
        {"workspace", fuzzWorkspace}, {"numbers", fuzzNumbers},   {"rows", fuzzRecording}};
    const auto found = targets.find(qgetenv("HWS_FUZZ_TARGET"));
    if (found == targets.end())
        qFatal("Set HWS_FUZZ_TARGET, or use scripts/fuzz");
    return found->second;
}

} // namespace
} // namespace hws::test

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size)
{
    static const hws::test::FuzzTarget target = hws::test::chosenTarget();
    hws::test::errorOf([&] { target(QByteArray(reinterpret_cast<const char*>(data), static_cast<qsizetype>(size))); });
    return 0;
}
