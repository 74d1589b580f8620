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

/// On screen a device goes by the name of its charts. Text keeps the recorded one, which options take.
void usePlainNames(Sheet& sheet, const Catalog& catalog, size_t run)
{
    const auto plainName = [&](const DeviceKey& key) {
        const std::optional<size_t> device = catalog.findDevice(run, key);
        return device ? catalog.devices[*device].title() : key.labelWithRank();
    };
    for (Box& box : sheet) {
        if (auto* tiles = std::get_if<Tiles>(&box.content)) {
            for (Tiles::Tile& tile : tiles->tiles) {
                if (tile.device)
                    tile.detail = plainName(*tile.device);
            }
        } else if (auto* sentences = std::get_if<Sentences>(&box.content)) {
            for (Sentences::Sentence& each : sentences->sentences) {
                if (each.beginsWithDevice)
                    each.text.replace(0, each.link.device->labelWithRank().size(), plainName(*each.link.device));
            }
        }
    }
}

} // namespace

Sheet summarySheet(const Workspace& workspace, const Catalog& catalog, const OpenRun& run, Medium medium)
{
    const RunFactors factors = factorsOf(workspace, run, catalog.timeAxis,
                                         medium == Medium::Screen ? evidentIdlePhase(*run.summary) : QString());
    const FactoredRun factored{&run, &factors};
    Sheet sheet;
    addLedgerBoxes(sheet, run, catalog.timeAxis, factors.whole);
    addHeadline(sheet, run, factors.whole, costAndCarbonBasis(factored), workspace.follows);
    addBox(sheet, factorProblemsBox({factored}));
    if (medium == Medium::Screen)
        addBox(sheet, totalPowerBox(workspace, catalog, run));
    addBox(sheet, noLedgerBox(run));
    addLeftOutBox(sheet, workspace);
    addBox(sheet, nodesBox(run, catalog.timeAxis, factors.whole));
    addFindingsBox(sheet, run, catalog.timeAxis);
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
        addBox(sheet, devicesBox(run));
    addBox(sheet, hardwareBox(run));
    addFactBoxes(sheet, *run.run);
    if (!hasWarnings)
        addDoubts(sheet, {&run});
    if (medium == Medium::Screen)
        usePlainNames(sheet, catalog, size_t(&run - workspace.runs.data()));
    return sheet;
}

} // namespace hws
