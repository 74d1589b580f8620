#include "app/cli/analysis_actions.h"

#include "app/cli/terminal.h"
#include "core/export/analysis_data.h"
#include "core/export/heatmap_data.h"
#include "core/sheets/finding_boxes.h"
#include "core/workspace/settings/table.h"

namespace hws::cli {
namespace {

constexpr int defaultTimeBins = 100;

void chooseHeatmapRuns(const Options& options, Workspace& workspace)
{
    const std::vector<const OpenRun*> runs = workspace.selectedRuns();
    if (options.settings.has(setting::difference)) {
        if (runs.size() != 2)
            throw UsageError(u"--difference takes two runs, not %1"_s.arg(runs.size()));
        workspace.heatmapRun = runs[1]->id;
        workspace.heatmapSubtrahend = runs[0]->id;
    } else if (const OpenRun* shown = heatmapRun(workspace); shown && runs.size() > 1 && !workspace.heatmapRun) {
        printMessage(printable(u"of %1 runs, the heatmap shows %2"_s.arg(QString::number(runs.size()), shown->label)));
    }
}

HeatmapOptions heatmapOptionsOf(const QString& what, const Settings& settings)
{
    return {.what = what,
            .timeBins = settings.value(setting::xbins),
            .rankBins = settings.value(setting::ybins),
            .rows = settings.given(setting::groupBy),
            .cell = settings.value(setting::cell),
            .layers = settings.given(setting::layer),
            .operations = settings.value(setting::ops),
            .sortByDeviation = settings.has(setting::sortRows),
            .colorMap = settings.value(setting::colorMap),
            .showValues = settings.has(setting::values),
            .amplify = settings.value(setting::amplify)};
}

} // namespace

void writeHeatmap(const Options& options, Workspace workspace, const Catalog& catalog, const ImageWriters& images)
{
    workspace.heatmap = heatmapOptionsOf(options.actionValue, options.settings);
    chooseHeatmapRuns(options, workspace);

    const Heatmap heatmap = buildHeatmap(workspace, catalog, defaultTimeBins);
    for (const QString& note : heatmap.notes)
        printMessage(printable(note));
    if (const std::optional<ImageOptions> image = options.image())
        writeResult(options, workspace, [&](QIODevice& output) { images.heatmap(workspace, catalog, *image, output); });
    else
        writeResult(options, workspace, options.format == Format::Csv ? heatmapCsv(heatmap) : heatmapJson(heatmap));
}

void writeAnalysis(const Options& options, const Workspace& workspace, const Catalog& catalog)
{
    const Analysis analysis =
        analyse(workspace.selectedRuns(), analyseMatrix(workspace.selectedRuns(), workspace.matrix));
    printWarnings(analysis.matrix.campaign.warnings);
    if (options.format == Format::Json) {
        writeResult(options, workspace, analysisJson(analysis, !workspace.matrix.extractTable.isEmpty()));
    } else if (options.format == Format::Csv) {
        writeResult(options, workspace, analysisCsv(analysis));
    } else {
        const QString heading = analysis.runs.size() == 1 ? workspace.selectedRuns().front()->label
                                                          : countText(analysis.runs.size(), u"run"_s);
        writeResult(options, workspace,
                    sheetInFormat(options.format, heading, analysisSheet(analysis, catalog.timeAxis)));
    }
}

} // namespace hws::cli
