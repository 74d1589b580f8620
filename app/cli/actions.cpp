#include "app/cli/actions.h"

#include "app/cli/action_table.h"
#include "app/cli/analysis_actions.h"
#include "app/cli/export_actions.h"
#include "app/cli/memory.h"
#include "app/cli/progress_line.h"
#include "app/cli/record_action.h"
#include "app/cli/result_actions.h"
#include "app/cli/terminal.h"
#include "core/export/report/report_size.h"
#include "core/readers/formulas/derived_series.h"
#include "core/workspace/cut_runs.h"
#include "core/workspace/run_factors.h"
#include "core/workspace/settings/table.h"

#include <csignal>

namespace hws::cli {
namespace {

void printUsageError(Program program, const UsageError& error)
{
    printMessage(u"%1: %2\nRun \"%1 --help\" for the options."_s.arg(programName(program), error.text()));
}

void printFormulaError(const FormulaError& error)
{
    printMessage(u"--derive: %1\n%2"_s.arg(error.text(), error.pointedAt()));
}

OpenedInputs openWithProgress(const Options& options)
{
    keepFreedMemory();
    LoadProgress progress;
    std::optional<ReportSizeForecast> forecast;
    std::atomic<qsizetype> refusedBytes = 0;
    const LoadOptions& load = options.load;
    const bool reportsAllSamples = options.action == Action::ExportHtml && !options.settings.has(setting::maxPoints) &&
                                   !options.settings.has(setting::range) && load.metrics.isEmpty() &&
                                   load.devices.isEmpty() && load.ranks.empty();
    if (reportsAllSamples) {
        forecast.emplace(bytesOfRecordings(options.inputs + options.settings.texts(setting::baseline)));
        progress.sawSampler = [&](const Sampler& sampler) {
            if (const qsizetype bytes = forecast->add(sampler, progress.bytesRead); isTooLargeForReport(bytes)) {
                refusedBytes = bytes;
                progress.stopRequested = true;
            }
        };
    }
    const ProgressLine line(progress);
    try {
        return openInputs(options.request(), &progress);
    } catch (const Cancelled&) {
        throw reportTooLarge(refusedBytes);
    }
}

/// CI keeps the report, also where the gate gives no verdict.
ExitCode exportGatedHtml(const Options& options, Workspace workspace)
{
    ExitCode code = Failed;
    try {
        code = checkGate(options, workspace);
    } catch (const UsageError&) {
        throw;
    } catch (const Error& error) {
        printMessage(error.text());
    }
    printAnswerOnTerminal(options, workspace);
    exportHtml(options, std::move(workspace));
    return code;
}

ExitCode act(const Options& options, Workspace workspace, const ImageWriters& images)
{
    // A ledger has no charts, and pairing those of thousands of runs would take long.
    const Catalog catalog =
        options.action == Action::Ledger ? Catalog{.timeAxis = TimeAxis(workspace)} : buildCatalog(workspace);
    printWarnings(catalog.warnings);
    // What a workspace file asks is only shown with its problem.
    if (options.settings.has(setting::idle) || options.settings.has(setting::work) ||
        options.settings.has(setting::carbon))
        requireFactors(workspace, catalog.timeAxis);
    if (options.action == Action::Compare)
        return printComparison(options, workspace, catalog);
    if (options.action == Action::ExportHtml)
        return exportGatedHtml(options, std::move(workspace));
    if (options.action == Action::ExportPlots)
        exportPlots(options, workspace, catalog, images);
    else if (options.action == Action::ExportData)
        exportSamples(options, workspace, catalog);
    else if (options.action == Action::ExportTrace)
        exportTrace(options, workspace, catalog);
    else if (options.action == Action::Summary)
        printSummary(options, workspace, catalog);
    else if (options.action == Action::Ledger)
        printLedger(options, workspace);
    else if (options.action == Action::Heatmap)
        writeHeatmap(options, workspace, catalog, images);
    else if (options.action == Action::Analyze)
        writeAnalysis(options, workspace, catalog);
    else if (options.action == Action::Trend)
        printTrend(options, workspace);
    return Done;
}

ExitCode openAndAct(const Options& options, const ImageWriters& images)
{
    OpenedInputs opened = openWithProgress(options);
    for (const QString& note : std::as_const(opened.notes))
        printMessage(printable(note));
    for (const Error& error : opened.errors)
        printMessage(error.text());
    // In a fleet, a bad file is a row.
    if (!opened.errors.empty() && (options.action != Action::Ledger || opened.workspace.runs.empty()))
        return Failed;
    Workspace workspace = readyWorkspace(options, std::move(opened), printWarnings);
    // The program ends now, and freeing thousands of runs one by one would take a tenth of its time. A report frees the
    // samples early, to make room for the page.
    if (options.action != Action::ExportHtml) {
        [[maybe_unused]] static const auto* const volatile neverFreed = new std::vector(workspace.runs);
    }
    return act(options, std::move(workspace), images);
}

} // namespace

Workspace readyWorkspace(const Options& options, OpenedInputs opened,
                         const std::function<void(const std::vector<Warning>&)>& warn)
{
    warn(opened.warnings);
    requireDerivedSeries(parseFormulas(options.load.formulas), opened.workspace.recordings());
    const bool listsSamples = options.action == Action::ExportData || options.action == Action::ExportTrace;
    if (const std::optional<RangeChoice> range = options.settings.given(setting::range); range && options.cutsToRange())
        cutRuns(opened.workspace, *range, listsSamples ? CutEnds::AtSamples : CutEnds::Exact);
    std::vector<Warning> ofRuns;
    for (const OpenRun& run : opened.workspace.runs)
        std::ranges::copy(run.summary->warnings, std::back_inserter(ofRuns));
    warn(ofRuns);
    if (opened.workspace.selectedRuns().empty())
        throw Error(options.inputs.first(), 0, u"there is no run to work on; select one in the workspace"_s);
    return std::move(opened.workspace);
}

ExitCode runAction(const Options& options, const ImageWriters& images)
{
#ifdef SIGXFSZ
    // A limit on the file size then fails the write, which is reported, instead of killing the program.
    // A recorded job would inherit that.
    if (options.action != Action::Record)
        static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
#endif
    try {
        if (options.action == Action::Record)
            return ExitCode(recordAndAnswer(options));
        if (options.reply.isEmpty())
            return openAndAct(options, images);
        printOutput(options.reply.toUtf8());
        return Done;
    } catch (const UsageError& error) {
        printUsageError(options.program, error);
        return WrongUsage;
    } catch (const FormulaError& error) {
        printFormulaError(error);
    } catch (const Error& error) {
        printMessage(error.text());
    } catch (const std::bad_alloc&) {
        printMemoryFailure();
    }
    return Failed;
}

std::optional<Options> readCommandLine(Program program, int argc, char** argv)
{
    QStringList arguments;
    for (int index = 0; index < argc; ++index)
        arguments.append(QString::fromLocal8Bit(argv[index]));
    if (arguments.isEmpty())
        arguments << programName(program);
    try {
        Options options = parseOptions(program, arguments);
        // A command keeps its bytes, also those that are no UTF-8.
        options.command = QByteArrayList(argv + argc - options.command.size(), argv + argc);
        return options;
    } catch (const UsageError& error) {
        printUsageError(program, error);
    } catch (const FormulaError& error) {
        printFormulaError(error);
    }
    return std::nullopt;
}

} // namespace hws::cli
