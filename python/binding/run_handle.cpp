#include "python/binding/run_handle.h"

#include "app/cli/actions.h"
#include "app/cli/result_actions.h"
#include "core/export/analysis_data.h"
#include "core/export/comparison_data.h"
#include "core/export/summary_data.h"
#include "core/workspace/output/output_file.h"
#include "core/workspace/run_factors.h"
#include "core/workspace/settings/table.h"
#include "core/workspace/sides.h"

namespace hws::python {
namespace {

cli::Options optionsOf(const QStringList& action, const QStringList& arguments)
{
    cli::Options options = cli::parseOptions(cli::Program::Report, QStringList{u"hws_viewer"_s} + action + arguments);
    if (!options.reply.isEmpty())
        throw UsageError(u"help and version are no keywords; run hws-report --help-all"_s);
    return options;
}

Workspace workspaceOf(const std::vector<RunHandle>& runs)
{
    if (runs.empty())
        throw Error(u"there is no run; give one or more"_s);
    Workspace workspace = *runs.front().choices;
    std::vector<LoadedRun> loaded;
    loaded.reserve(runs.size());
    for (const RunHandle& run : runs)
        loaded.push_back({run.open.run, run.open.summary});
    workspace.addRuns(loaded);
    std::set<QString> labels;
    for (const RunHandle& run : runs)
        labels.insert(run.open.label);
    for (size_t index = 0; index < runs.size() && labels.size() == runs.size(); ++index)
        workspace.runs[index].label = runs[index].open.label;
    return workspace;
}

/// The runs stand for the inputs.
cli::Options applyOptions(const QString& action, const QStringList& arguments, Workspace& workspace)
{
    cli::Options options = optionsOf({action, u"runs"_s}, arguments);
    if (options.load != LoadOptions() || options.settings.has(setting::range) ||
        options.settings.has(setting::baseline))
        throw UsageError(u"options that say how to read the inputs belong to load()"_s);
    OpenedInputs opened{std::move(workspace)};
    applyRequest(opened, options.request());
    if (!opened.errors.empty())
        throw Error(opened.errors.front());
    workspace = std::move(opened.workspace);
    requireFactors(workspace, TimeAxis(workspace));
    return options;
}

cli::Options loadOptionsOf(const QStringList& arguments)
{
    return optionsOf({u"--summary"_s, u"--format=json"_s}, arguments);
}

} // namespace

void checkLoadOptions(const QStringList& arguments)
{
    loadOptionsOf(arguments);
}

Opened openRuns(const QStringList& arguments)
{
    const cli::Options options = loadOptionsOf(arguments);
    OpenedInputs inputs = openInputs(options.request());
    if (!inputs.errors.empty())
        throw Error(inputs.errors.front());
    Opened opened;
    const auto warn = [&](const std::vector<Warning>& warnings) {
        std::ranges::copy(foldedAcrossFiles(warnings), std::back_inserter(opened.warnings));
    };
    const Workspace workspace = cli::readyWorkspace(options, std::move(inputs), warn);
    const TimeAxis axis(workspace);
    warn(axis.warnings());
    requireFactors(workspace, axis);
    const auto choices = std::make_shared<const Workspace>(Workspace{.loadOptions = workspace.loadOptions,
                                                                     .leftOut = workspace.leftOut,
                                                                     .alignment = workspace.alignment,
                                                                     .settings = workspace.settings});
    for (const OpenRun* open : workspace.selectedRuns()) {
        RunHandle& run = opened.runs.emplace_back(RunHandle{*open, choices});
        for (const Sampler& sampler : open->run->samplers)
            run.offsets.push_back(axis.offset(sampler));
    }
    return opened;
}

QByteArray summaryOf(const RunHandle& run)
{
    return summaryJson(workspaceOf({run}));
}

QByteArray findingsOf(const RunHandle& run)
{
    return analysisJson(analyse({&run.open}, {}), false);
}

QByteArray compareRuns(const std::vector<RunHandle>& runs, size_t baselineCount, const QStringList& arguments)
{
    Workspace workspace = workspaceOf(runs);
    for (size_t index = 0; index < runs.size(); ++index)
        workspace.runs[index].repeat = index < baselineCount ? Repeat::OfBaseline : Repeat::OfCandidate;
    const cli::Options options = applyOptions(u"--compare"_s, arguments, workspace);
    const Comparison comparison = cli::comparisonOf(workspace);
    return comparisonJson(comparison, checkLimits(workspace, comparison, options.settings.values(setting::failAbove)),
                          workspace);
}

std::pair<QByteArray, std::vector<Warning>> reportOf(const std::vector<RunHandle>& runs, const QStringList& arguments,
                                                     const QString& path)
{
    Workspace workspace = workspaceOf(runs);
    const cli::Options options = applyOptions(u"--export-html"_s, arguments, workspace);
    const Report report = renderReport(workspace, options.report());
    if (path.isEmpty())
        return {report.pieces.join(), report.warnings};
    writeFile(path, workspace.sourcePaths() + options.settings.paths(),
              [&](QIODevice& output) { report.writeTo(output); });
    return {{}, report.warnings};
}

} // namespace hws::python
