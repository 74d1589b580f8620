#include "core/sheets/energy_boxes.h"
#include "core/sheets/overview_boxes.h"
#include "core/sheets/phase_boxes.h"
#include "core/sheets/tabs.h"

namespace hws {

Sheet summarySheet(const Workspace& workspace, const Catalog& catalog, const OpenRun& run)
{
    Sheet sheet;
    addHeadline(sheet, run);
    // Warnings come before the figures that they qualify; mere notes can wait.
    const bool hasWarnings = !run.summary->warnings.empty();
    if (hasWarnings)
        addDoubts(sheet, {&run});
    addPhaseBoxes(sheet, run, catalog.timeAxis);
    addEnergyBoxes(sheet, workspace, catalog, {&run});
    addDeviceBoxes(sheet, run);
    addFactBoxes(sheet, *run.run);
    if (!hasWarnings)
        addDoubts(sheet, {&run});
    return sheet;
}

} // namespace hws
