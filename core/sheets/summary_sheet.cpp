#include "core/sheets/counter_boxes.h"
#include "core/sheets/energy_boxes.h"
#include "core/sheets/finding_boxes.h"
#include "core/sheets/io_boxes.h"
#include "core/sheets/overview_boxes.h"
#include "core/sheets/phase_boxes.h"
#include "core/sheets/tabs.h"

namespace hws {

Sheet summarySheet(const Workspace& workspace, const Catalog& catalog, const OpenRun& run)
{
    Sheet sheet;
    addHeadline(sheet, run);
    addLeftOutBox(sheet, workspace);
    addFindingsBox(sheet, run, catalog.timeAxis);
    // Warnings come before the figures that they qualify; mere notes can wait.
    const bool hasWarnings = !run.summary->warnings.empty();
    if (hasWarnings)
        addDoubts(sheet, {&run});
    addIoBoxes(sheet, *run.run);
    addCounterBox(sheet, *run.run);
    addPhaseBoxes(sheet, run, catalog.timeAxis);
    addEnergyBoxes(sheet, workspace, catalog, {&run});
    addDeviceBoxes(sheet, run);
    addFactBoxes(sheet, *run.run);
    if (!hasWarnings)
        addDoubts(sheet, {&run});
    return sheet;
}

} // namespace hws
