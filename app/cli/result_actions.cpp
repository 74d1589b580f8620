#include "app/cli/result_actions.h"

#include "app/cli/terminal.h"
#include "core/export/comparison_data.h"
#include "core/export/ledger_data.h"
#include "core/export/summary_data.h"
#include "core/export/trend_data.h"
#include "core/sheets/comment.h"
#include "core/sheets/comparison_sentences.h"
#include "core/sheets/ledger/ledger_boxes.h"
#include "core/sheets/sheet_text.h"
#include "core/sheets/tabs.h"
#include "core/sheets/trend_sheet.h"
#include "core/workspace/settings/table.h"
#include "core/workspace/sides.h"

namespace hws::cli {
namespace {

QByteArray summaryInFormat(Format format, const Workspace& workspace, const Catalog& catalog)
{
    if (format == Format::Json)
        return summaryJson(workspace);
    if (format == Format::Csv)
        return summaryCsv(workspace);
    QByteArrayList runs;
    for (const OpenRun* run : workspace.selectedRuns())
        runs.append(sheetInFormat(format, run->label, summarySheet(workspace, catalog, *run, Medium::Text)));
    return runs.join('\n');
}

QByteArray ledgerInFormat(Format format, const Workspace& workspace)
{
    if (format == Format::Json)
        return fleetJson(fleetOf(workspace));
    if (format == Format::Csv)
        return fleetCsv(fleetOf(workspace));
    const std::vector<const OpenRun*> runs = workspace.selectedRuns();
    return sheetInFormat(format, runs.size() == 1 ? runs.front()->label : countText(std::ssize(runs), u"run"_s),
                         fleetSheet(workspace));
}

/// The first box of the tab on which the runs open.
QByteArray answerInText(const Workspace& workspace)
{
    if (hasTrend(workspace))
        return sheetInFormat(Format::Text, u"Trend"_s, {trendSheet(trendOf(workspace)).front()});
    const Sides sides = sidesOf(workspace);
    if (sides.sides.size() == 1)
        return ledgerInFormat(Format::Text, workspace);
    return sheetInFormat(Format::Text, u"Comparison with "_s + sides.sides.front().spokenName(),
                         {comparisonSheet(workspace, buildCatalog(workspace)).front()});
}

ExitCode exitCodeOf(const std::vector<LimitCheck>& checks)
{
    const Verdict verdict = overallVerdict(checks).value_or(Verdict::Pass);
    if (verdict == Verdict::Pass)
        return Done;
    return verdict == Verdict::Fail ? LimitExceeded : TooNoisy;
}

} // namespace

Comparison comparisonOf(const Workspace& workspace)
{
    Comparison comparison(sidesOf(workspace).sides);
    if (comparison.sides().size() < 2 && std::ranges::any_of(workspace.leftOut, &Warning::losesData))
        throw Error(u"there is nothing to compare while a recording is missing"_s);
    if (comparison.sides().size() < 2)
        throw UsageError(u"--compare takes two or more runs; name another recording"_s);
    return comparison;
}

void printSummary(const Options& options, const Workspace& workspace, const Catalog& catalog)
{
    writeResult(options, workspace, summaryInFormat(options.format, workspace, catalog));
}

ExitCode printComparison(const Options& options, const Workspace& workspace, const Catalog& catalog)
{
    const Comparison comparison = comparisonOf(workspace);
    const std::vector<LimitCheck> checks =
        checkLimits(workspace, comparison, options.settings.values(setting::failAbove));

    if (options.format == Format::Json) {
        writeResult(options, workspace, comparisonJson(comparison, checks, workspace));
    } else if (options.format == Format::Csv) {
        writeResult(options, workspace, comparisonCsv(comparison, checks, workspace));
    } else {
        Sheet sheet;
        addBox(sheet, limitsBox(comparison, checks));
        std::ranges::move(comparisonSheet(workspace, catalog), std::back_inserter(sheet));
        const QString text = options.format == Format::Markdown
                                 ? comparisonComment(workspace, checks, sheet)
                                 : sheetAsText(u"Comparison with "_s + comparison.sides().front().spokenName(), sheet);
        writeResult(options, workspace, text.toUtf8());
    }
    return exitCodeOf(checks);
}

void printTrend(const Options& options, const Workspace& workspace)
{
    const Trend trend = trendOf(workspace);
    if (options.format == Format::Json || options.format == Format::Csv)
        writeResult(options, workspace, (options.format == Format::Json ? trendJson : trendCsv)(trend));
    else
        writeResult(options, workspace, sheetInFormat(options.format, u"Trend"_s, trendSheet(trend)));
}

void printLedger(const Options& options, const Workspace& workspace)
{
    if (options.settings.has(setting::format) ||
        !options.settings.value(setting::output).endsWith(u".html", Qt::CaseInsensitive))
        return writeResult(options, workspace, ledgerInFormat(options.format, workspace));
    const Report report = renderReport(workspace, {.hasOnlyFleet = true});
    writeResult(options, workspace, [&](QIODevice& output) { report.writeTo(output); });
}

void printAnswerOnTerminal(const Options& options, const Workspace& workspace)
{
    if (!isStdoutTerminal() || (options.settings.has(setting::output) && writesToStdout(options)))
        return;
    printOutput(answerInText(workspace) + '\n');
}

ExitCode checkGate(const Options& options, const Workspace& workspace)
{
    return options.compares ? exitCodeOf(checkLimits(workspace, comparisonOf(workspace),
                                                     options.settings.values(setting::failAbove)))
                            : Done;
}

} // namespace hws::cli
