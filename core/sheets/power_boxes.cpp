#include "core/sheets/power_boxes.h"

#include "core/workspace/charts/plot_geometry.h"
#include "core/workspace/tracks/ledger_lanes.h"
#include "core/workspace/tracks/measurement.h"
#include "core/workspace/tracks/total_power.h"

namespace hws {
namespace {

std::vector<Lane::Stretch> stretchesBehindPower(const Workspace& workspace, const TimeAxis& axis, const OpenRun& run)
{
    constexpr size_t mostBands = 400;
    if (isPowerShadedByWaste(*run.summary)) {
        std::vector<Lane::Stretch> waste = ledgerLane(workspace, axis, run).stretches;
        std::erase_if(waste, std::not_fn(&Lane::Stretch::isWaste));
        std::ranges::stable_sort(waste, std::greater(), [](const Lane::Stretch& each) { return each.time.span(); });
        waste.resize(std::min(waste.size(), mostBands));
        std::ranges::sort(waste, {}, [](const Lane::Stretch& each) { return each.time.low; });
        return waste;
    }
    const std::vector<Lane> lanes = lanesOfRun(workspace, axis, run);
    if (lanes.empty() || lanes.front().stretches.size() > mostBands)
        return {};
    return lanes.front().stretches;
}

} // namespace

bool isPowerShadedByWaste(const RunSummary& summary)
{
    const Ledger& ledger = summary.ledger;
    return !ledger.isEmpty() && *ledger.wastedPercent() - ledger.percentOf(LedgerPart::Unused) >= largePartPercent;
}

Box totalPowerBox(const Workspace& workspace, const Catalog& catalog, const OpenRun& run)
{
    constexpr int columns = 600;
    Scatter scatter{.xTitle = catalog.timeAxis.title(), .isOverTime = true};
    const std::optional<Curve> total = totalPower(run, catalog.timeAxis);
    if (!total)
        return {{}, scatter};
    if (catalog.timeAxis.countUnit().isEmpty())
        scatter.elapsedTitle = catalog.timeAxis.titleWithoutUnit();
    const bool isInKilowatts = total->series->values.extremes().value_or(Range()).high >= 1e4;
    scatter.yTitle = isInKilowatts ? u"Power [kW]"_s : u"Power [W]"_s;
    for (const QList<QPointF>& line : reduceToPixels(*total, timeExtent({.curves = {*total}}), columns)) {
        Scatter::Trace& trace =
            scatter.traces.emplace_back(Scatter::Trace{.color = run.color, .style = Scatter::Style::Line});
        for (const QPointF point : line)
            trace.points.push_back({point.x(), isInKilowatts ? point.y() / 1000 : point.y()});
    }
    for (const Lane::Stretch& stretch : stretchesBehindPower(workspace, catalog.timeAxis, run)) {
        if (stretch.time.span() > 0)
            scatter.bands.push_back({stretch.time, stretch.name, stretch.color, Link{.zoom = stretch.time}});
    }
    return {u"Total power"_s, std::move(scatter), QString(), Box::Figure::TotalPower};
}

Box namedRangesBox(const Workspace& workspace, const Catalog& catalog, const OpenRun& run)
{
    Table table{{u"Name"_s, u"From"_s, u"Time"_s, u"Energy"_s, u"Mean power"_s}};
    for (const Note& note : workspace.notes) {
        if (note.time.span() == 0)
            continue;
        const Measurement figures = measure(
            workspace, catalog, totalMeter(workspace, catalog, size_t(&run - workspace.runs.data())), note.time);
        table.rows.push_back({std::vector{Table::Cell{note.text}, quantityCell(note.time.low, u"s"_s),
                                          quantityCell(note.time.span(), u"s"_s),
                                          quantityCell(figures.joules, u"J"_s, run.summary->completeness.energyDoubt),
                                          quantityCell(figures.meanWatts, u"W"_s)},
                              Link{.zoom = note.time}});
    }
    return {u"Your phases"_s, std::move(table), u"They may overlap, and are no part of the total."_s};
}

} // namespace hws
