// One libFuzzer program for every parser. HWS_FUZZ_TARGET picks which; scripts/fuzz runs them in turn.

#include "app/cli/options.h"
#include "core/export/analysis_data.h"
#include "core/export/plot_data.h"
#include "core/export/summary_data.h"
#include "core/opening/growing/growing_files.h"
#include "core/readers/formulas/derived_series.h"
#include "core/readers/hws/lines.h"
#include "core/readers/hws/number_list.h"
#include "core/recording/stamped_lines.h"
#include "core/sheets/tabs.h"
#include "core/workspace/charts/custom_plots.h"
#include "core/workspace/charts/plot_geometry.h"
#include "core/workspace/heatmap/heatmap.h"
#include "core/workspace/opening/following.h"
#include "core/workspace/saving/workspace_file.h"
#include "core/workspace/tracks/energy_per_work.h"
#include "tests/support/files.h"
#include "tests/support/recordings.h"
#include "tests/support/smi_log.h"

#include <QBuffer>
#include <QDateTime>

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
    const std::optional<Column> quick = parseNumberList({bytes.constData(), static_cast<size_t>(bytes.size())});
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

/// One on each line.
void fuzzFormulas(const QByteArray& bytes)
{
    static const Run recorded =
        runsOf(
            SamplerText{.times = "0, 1, 1, 2.5, 4", .power = "100, 90, .nan, 120, 100", .energy = "0, 95, 95, 250, 415"}
                .document())
            .at(0);
    try {
        const std::vector<Formula> formulas = parseFormulas(QString::fromUtf8(bytes).split(u'\n', Qt::SkipEmptyParts));
        Run run = recorded;
        deriveSeries(run, formulas);
        const Workspace workspace = workspaceOfRuns({run});
        requireDerivedSeries(formulas, workspace.recordings());
        present(workspace);
    } catch (const FormulaError& error) {
        error.pointedAt();
    }
}

/// For runs on the wall clock, with a time of day, and without any time.
void fuzzEvents(const QByteArray& bytes)
{
    static const Scratch scratch;
    const cli::Options options = cli::parseOptions(
        cli::Program::Report,
        {u"hws-report"_s, u"--summary"_s, u"--events"_s, scratch.write(u"events.csv"_s, bytes),
         dataPath(u"logs/nvidia_smi.csv"_s), dataPath(u"logs/xpu_smi.csv"_s), dataPath(u"logs/dcgmi_dmon.log"_s)});
    if (const Workspace workspace = openInputs(options.request()).workspace; !workspace.runs.empty())
        present(workspace);
}

/// Also as the excerpt that a workspace keeps of it.
void fuzzProgramLog(const QByteArray& bytes)
{
    static const Scratch scratch;
    static const QString gpuLog = scratch.write(
        u"gpu.csv"_s,
        SmiLog{.to = 60, .step = 2, .utilisation = [](double time, int) { return int(time / 20) == 1 ? 0 : 99; }}
            .text());
    const cli::Options options = cli::parseOptions(
        cli::Program::Report, {u"hws-report"_s, u"--summary"_s, u"--phase"_s, u"save=Saving"_s, u"--work"_s,
                               u"tokens"_s, u"--events"_s, scratch.write(u"train.log"_s, bytes), gpuLog});
    const Workspace workspace = openInputs(options.request()).workspace;
    if (workspace.runs.empty())
        return;
    present(workspace);
    energyPerWork(workspace, buildCatalog(workspace), 0);
    saveWorkspace(workspace, scratch.path(u"saved.hwsw"_s), true);
    openWorkspace(scratch.path(u"saved.hwsw"_s));
}

/// The file begins as the first half of the bytes, gains the rest in pieces, and is then replaced by a shorter one.
void fuzzGrowingFile(const QByteArray& bytes)
{
    static const Scratch scratch;
    const auto writeEighths = [&](qsizetype eighths) {
        QFile file(scratch.write(u"live.csv"_s, bytes.first(bytes.size() * eighths / 8)));
        // The first rows of a new file would be waited for.
        if (!file.open(QIODevice::Append) ||
            !file.setFileTime(QDateTime::fromSecsSinceEpoch(1'000'000'000), QFile::FileModificationTime))
            qFatal("Cannot date the file back");
        return file.fileName();
    };
    const LoadOptions options{.growing = std::make_shared<GrowingFiles>(true)};
    Workspace workspace = workspaceFrom({writeEighths(4)}, options);
    workspace.loadOptions = options;
    for (const qsizetype eighths : {5, 6, 8, 3}) {
        writeEighths(eighths);
        workspace.replaceRuns(readWhatHasGrown(workspace));
        if (eighths == 8 || eighths == 3)
            present(workspace);
    }
}

/// The file of a task, and beside it two logs and the same bytes as what the job printed.
void fuzzRecordedJob(const QByteArray& bytes)
{
    static const Scratch scratch;
    [[maybe_unused]] static const QStringList logs{
        scratch.write(u"run1.task0.nvidia-smi.csv"_s, fileContents(dataPath(u"logs/nvidia_smi.csv"_s))),
        scratch.write(u"run1.task0.xpu-smi.csv"_s, fileContents(dataPath(u"logs/xpu_smi.csv"_s)))};
    for (const StampedLine& line : LineSplitter().add(bytes, 0)) {
        if (line.text.contains('\n') || line.text.contains('\x1b'))
            qFatal("A stamped line is no plain line");
    }
    scratch.write(u"run1.task0.hwsjob"_s, bytes);
    present(workspaceFrom({scratch.path()}));
}

using FuzzTarget = void (*)(const QByteArray&);

FuzzTarget chosenTarget()
{
    // Content chooses the reader, so the kinds of recording differ only in their seeds.
    const std::map<QByteArray, FuzzTarget> targets{
        {"hws", fuzzRecording},          {"darshan", fuzzRecording},    {"perf", fuzzRecording},
        {"pipeline", fuzzRecording},     {"views", fuzzViews},          {"custom-plots", fuzzCustomPlots},
        {"workspace", fuzzWorkspace},    {"numbers", fuzzNumbers},      {"rows", fuzzRecording},
        {"formulas", fuzzFormulas},      {"events", fuzzEvents},        {"growing", fuzzGrowingFile},
        {"program-log", fuzzProgramLog}, {"recorded", fuzzRecordedJob}, {"prometheus", fuzzRecording}};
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
