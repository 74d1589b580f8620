#include "core/sheets/counter_boxes.h"
#include "core/sheets/energy_boxes.h"
#include "core/sheets/factor_boxes.h"
#include "core/sheets/finding_boxes.h"
#include "core/sheets/io_boxes.h"
#include "core/sheets/ledger/ledger_boxes.h"
#include "core/sheets/node_boxes.h"
#include "core/sheets/occurrence_boxes.h"
#include "core/sheets/overview_boxes.h"
#include "core/sheets/phase_boxes.h"
#include "core/sheets/power_boxes.h"
#include "core/sheets/tabs.h"
#include "core/workspace/run_factors.h"

namespace hws {
namespace {

/// Where the energy went stands beside the power that shows it, so that both fit the first screen with the advice.
void addLedgerAndPower(Sheet& sheet, Sheet ledger, Box power)
{
    if (!ledger.empty() && ledger.front().isNarrow) {
        power.isNarrow = true;
        ledger.insert(ledger.begin() + 1, std::move(power));
    } else {
        ledger.push_back(std::move(power));
    }
    for (Box& box : ledger)
        addBox(sheet, std::move(box));
}

} // namespace

Sheet summarySheet(const Workspace& workspace, const Catalog& catalog, const OpenRun& run, Medium medium)
{
    const RunFactors factors = factorsOf(workspace, run, catalog.timeAxis,
                                         medium == Medium::Screen ? evidentIdlePhase(*run.summary) : QString());
    const FactoredRun factored{&run, &factors};
    Sheet sheet;
    addHeadline(sheet, run, factors.whole, costAndCarbonBasis(factored), workspace.follows);
    addBox(sheet, factorProblemsBox({factored}));
    addLedgerAndPower(sheet, ledgerBoxes(run, catalog.timeAxis, factors.whole),
                      medium == Medium::Screen ? totalPowerBox(workspace, catalog, run) : Box());
    addFindingsBox(sheet, run, catalog.timeAxis);
    addLeftOutBox(sheet, workspace);
    addBox(sheet, nodesBox(run, catalog.timeAxis, factors.whole));
    // Warnings come before the figures that they qualify; mere notes can wait.
    const bool hasWarnings = !run.summary->warnings.empty();
    if (hasWarnings)
        addDoubts(sheet, {&run});
    addIoBoxes(sheet, *run.run);
    addCounterBox(sheet, *run.run);
    addPhaseBoxes(sheet, run, catalog.timeAxis, factors);
    addOccurrenceBoxes(sheet, run, catalog.timeAxis);
    addBox(sheet, idleAndWorkBox({factored}));
    addBox(sheet, namedRangesBox(workspace, catalog, run));
    const bool folds = foldsIntoNodes(run);
    if (!folds)
        addEnergyBoxes(sheet, workspace, catalog, {&run});
    // On screen, a long table scrolls within its box.
    if (!folds || medium == Medium::Screen)
        addBox(sheet, devicesBox(workspace, catalog, run));
    addBox(sheet, hardwareBox(run));
    addFactBoxes(sheet, *run.run);
    if (!hasWarnings)
        addDoubts(sheet, {&run});
    return sheet;
}

} // namespace hws
