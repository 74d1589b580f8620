#include "core/analysis/comparison/setup_differences.h"
#include "core/model/device_name.h"
#include "core/sheets/comparison_sentences.h"
#include "core/sheets/energy_boxes.h"
#include "core/sheets/factor_boxes.h"
#include "core/sheets/overview_boxes.h"
#include "core/sheets/sweep_boxes.h"
#include "core/sheets/table_columns.h"
#include "core/sheets/tabs.h"
#include "core/workspace/charts/palette.h"
#include "core/workspace/settings/table.h"
#include "core/workspace/sides.h"

#include <QDateTime>

namespace hws {
namespace {

/// Anything less is shown as a change of 0.0%.
constexpr double leastMarkedPercent = 0.05;

struct ComparedFigure {
    QString name;
    QString unit;
    Measured measured;
    Box::Figure perPhase = Box::Figure::None;

    /// Only a quantity has a change.
    const Quantity* quantity() const { return std::get_if<Quantity>(&measured); }
};

QString startText(const Run& run)
{
    const Fact* start = findFact(run.samplers.empty() ? run.facts : run.samplers.front().facts, FactRole::StartTime);
    constexpr qsizetype upToSeconds = 19;
    if (!start)
        return dash();
    const bool isStamp = !run.samplers.empty() || QDateTime::fromString(start->value, Qt::ISODate).isValid();
    return isStamp ? start->value.left(upToSeconds).replace(u'T', u' ') : start->text();
}

Table::Mark markOf(const std::optional<Spread>& spread, size_t side)
{
    if (!spread || spread->percent < leastMarkedPercent || (side != spread->lowest && side != spread->highest))
        return Table::Mark::None;
    return side == spread->lowest ? Table::Mark::Best : Table::Mark::Worst;
}

/// One repeat is not better than another, so only a run that stands alone is marked.
void markExtremes(Table& table, size_t column, const Comparison& comparison, const Sides& sides, Quantity quantity)
{
    const std::optional<Spread> spread = comparison.clearSpread(std::nullopt, quantity);
    for (const size_t side : spread ? std::vector{spread->lowest, spread->highest} : std::vector<size_t>()) {
        const auto row = std::ranges::find(table.rows, sides.leaders[side]->id,
                                           [](const Table::Row& each) { return each.link.run; });
        if (sides.sides[side].members.size() == 1)
            row->cells[column].mark = markOf(spread, side);
    }
}

Table::Row runRow(const FactoredRun& each, const std::vector<Quantity>& quantities, const Sides& sides)
{
    const OpenRun* open = each.run;
    const Run& run = *open->run;
    const RunSummary& summary = *open->summary;
    Table::Row row{std::vector{Table::Cell{open->label}}, Link{.run = open->id}};
    for (const Quantity quantity : quantities)
        row.cells.push_back(figureCell(figureOf(quantity, asOnePhase(run, summary), each.factors->whole)));

    QString role = open->repeat == Repeat::OfCandidate ? u"candidate"_s : QString();
    if (open == sides.leaders.front() || open->repeat == Repeat::OfBaseline)
        role = u"baseline"_s;
    if (open->repeat == Repeat::None && !open->setting.isEmpty())
        role = open->setting;
    const Fact* pipeline = findFact(run.facts, FactRole::Pipeline);
    Table::Cell meanPower = quantityCell(summary.meanPower, u"W"_s);
    if (summary.hasMismatch())
        meanPower.text += u" by the counter"_s;
    const std::optional<size_t> peak = summary.peakSampler;
    row.cells.insert(
        row.cells.end(),
        {Table::Cell{role}, Table::Cell{pipeline ? pipeline->text() : dash()}, meanPower,
         quantityCell(peak ? summary.samplers[*peak].peakPower() : std::nullopt, u"W"_s),
         Table::Cell{peak && summary.samplers.size() > 1 ? deviceName(run.samplers[*peak]) : dash()},
         run.stages.empty() ? Table::Cell{dash()} : quantityCell(static_cast<double>(run.stages.size()), {}),
         Table::Cell{startText(run)}, Table::Cell{runStatus(run)}});
    return row;
}

Table runTable(const std::vector<FactoredRun>& runs, const Sides& sides, const Comparison& comparison)
{
    const std::vector<Quantity> quantities = comparison.quantities();
    Table table{{u"Run"_s}};
    for (const Quantity quantity : quantities)
        table.columns << rowOf(quantity).title;
    table.columns << u"Role"_s << u"Pipeline"_s << u"Mean power"_s << u"Peak of one device"_s << u"Peak at"_s
                  << u"Stages"_s << u"Start"_s << u"Status"_s;
    for (const FactoredRun& run : runs)
        table.rows.push_back(runRow(run, quantities, sides));
    for (size_t index = 0; index < quantities.size(); ++index)
        markExtremes(table, index + 1, comparison, sides, quantities[index]);
    dropEmptyColumns(table);
    return table;
}

/// In the order of the workspace.
std::vector<FactoredRun> factoredRuns(const Sides& sides)
{
    std::vector<FactoredRun> runs;
    for (size_t side = 0; side < sides.sides.size(); ++side) {
        for (size_t member = 0; member < sides.groups[side].size(); ++member)
            runs.push_back({sides.groups[side][member], &sides.sides[side].members[member].factors});
    }
    std::ranges::sort(runs, {}, &FactoredRun::run);
    return runs;
}

Table setupTable(const Comparison& comparison)
{
    Table table{{u"Differs"_s}};
    for (const ComparedSide& side : comparison.sides())
        table.columns.append(sideTitle(side));
    for (const SetupDifference& difference : setupDifferences(comparison.sides())) {
        table.rows.push_back({{{difference.name}}});
        for (const QString& value : difference.values)
            table.rows.back().cells.push_back({value});
    }
    return table;
}

QString doubtOf(const Comparison& comparison, size_t side, const std::optional<QString>& phase,
                const ComparedFigure& figure)
{
    return comparison.doubt(side, phase, figure.quantity() ? *figure.quantity() : Quantity::Time)
        .value_or(ComparisonDoubt())
        .reason;
}

Bars::Bar sideBar(const Comparison& comparison, size_t side, const std::optional<QString>& phase,
                  const ComparedFigure& figure)
{
    const std::optional<double> value = comparison.mean(side, phase, figure.measured);
    return {value, quantityCell(value, figure.unit, doubtOf(comparison, side, phase, figure)).text,
            comparison.intervalOfMean(side, phase, figure.measured)};
}

/// A run without events is one phase, which would only repeat the whole run.
QStringList phasesToCompare(const Comparison& comparison)
{
    const QStringList parts = comparison.partsOfRun();
    return comparison.phaseNames().mid(std::ranges::all_of(parts, isStartPhase) ? parts.size() : 0);
}

Table::Row figureRow(const Comparison& comparison, const ComparedFigure& figure, const std::optional<QString>& phase)
{
    const bool isTooShort = phase && comparison.isTooShort(*phase);
    Table::Row row{{{phase.value_or(u"Whole run"_s) + (isTooShort ? u" (too short to trust)"_s : QString())}}};
    const std::optional<Spread> spread = figure.quantity() ? comparison.clearSpread(phase, *figure.quantity())
                                                           : comparison.spread(phase, figure.measured, Quantity::Time);
    for (size_t side = 0; side < comparison.sides().size(); ++side) {
        Table::Cell cell = figureCell({.value = comparison.mean(side, phase, figure.measured),
                                       .unit = figure.unit,
                                       .doubt = doubtOf(comparison, side, phase, figure)});
        cell.mark = markOf(spread, side);
        cell.isIncomplete |= !cell.value;
        row.cells.push_back(cell);
        if (side > 0 && figure.quantity()) {
            const FigureChange change = comparison.change(side, phase, *figure.quantity());
            row.cells.push_back(changeCell(change));
        }
    }
    return row;
}

Table figureTable(const Comparison& comparison, const ComparedFigure& figure)
{
    Table table{{u"Phase"_s}};
    for (size_t side = 0; side < comparison.sides().size(); ++side) {
        table.columns.append(sideTitle(comparison.sides()[side]));
        if (side > 0 && figure.quantity())
            table.columns.append(u"Change"_s);
    }
    if (figure.quantity())
        table.rows.push_back(figureRow(comparison, figure, std::nullopt));
    for (const QString& phase : phasesToCompare(comparison))
        table.rows.push_back(figureRow(comparison, figure, phase));
    const auto hasFigure = [](const Table::Row& row) {
        return std::ranges::any_of(row.cells, [](const Table::Cell& cell) { return cell.value.has_value(); });
    };
    return std::ranges::any_of(table.rows, hasFigure) ? table : Table();
}

Bars phaseBars(const Comparison& comparison, const Sides& sides, const ComparedFigure& figure)
{
    Bars bars{withUnit(figure.name, figure.unit), phasesToCompare(comparison)};
    for (size_t side = 0; side < sides.sides.size(); ++side) {
        Bars::Group group{sideTitle(sides.sides[side]), sides.leaders[side]->color};
        for (const QString& phase : std::as_const(bars.categories))
            group.bars.push_back(sideBar(comparison, side, phase, figure));
        bars.groups.push_back(std::move(group));
    }
    return bars;
}

/// Where there are no phases, it stands in for their figure.
Box totalBox(const Comparison& comparison, const Sides& sides, const ComparedFigure& figure, bool hasRepeats)
{
    Bars bars{.axisTitle = withUnit(figure.name, figure.unit)};
    Bars::Group& whole = bars.groups.emplace_back(Bars::Group{u"Whole run"_s, neutralColor()});
    for (size_t side = 0; side < sides.sides.size(); ++side) {
        bars.categories << sideTitle(sides.sides[side]);
        whole.bars.push_back(sideBar(comparison, side, std::nullopt, figure));
        whole.bars.back().color = sides.leaders[side]->color;
    }
    return {u"Total "_s + figure.name.toLower(), std::move(bars),
            hasRepeats ? u"Whiskers show the 95% interval of each mean."_s : QString(),
            phasesToCompare(comparison).isEmpty() ? figure.perPhase : Box::Figure::None};
}

} // namespace

Sheet comparisonSheet(const Workspace& workspace, const Catalog& catalog)
{
    const std::vector<const OpenRun*> runs = workspace.selectedRuns();
    if (runs.size() < 2)
        return {};
    const Sides sides = sidesOf(workspace);
    const Comparison comparison(sides.sides, Comparison::Phases::ByFamily);
    const Sweep sweep = sweepOf(comparison, workspace.settings.value(setting::maxSlowdown));
    const bool fitsAbreast = sides.sides.size() <= mostSidesAbreast;
    const auto figureFor = [&](Quantity quantity) {
        return ComparedFigure{rowOf(quantity).title, comparison.unitOf(quantity, std::nullopt), quantity};
    };
    ComparedFigure time = figureFor(Quantity::Time);
    time.perPhase = Box::Figure::TimePerPhase;
    ComparedFigure energy = figureFor(Quantity::Energy);
    energy.perPhase = Box::Figure::EnergyPerPhase;
    const ComparedFigure memory{u"Peak memory"_s, u"MiB"_s,
                                +[](const Phase& phase, const Factors&) { return mebibytes(phase.peakMemoryMb); }};
    const ComparedFigure cpuTime{u"CPU time"_s, u"s"_s,
                                 +[](const Phase& phase, const Factors&) { return phase.cpuTime; }};
    const ComparedFigure utilisation{u"CPU utilisation"_s, u"%"_s,
                                     +[](const Phase& phase, const Factors&) { return phase.cpuPercent(); }};
    const std::vector<FactoredRun> factored = factoredRuns(sides);

    Sheet sheet;
    // The answer of a sweep is the setting to choose, and its picture.
    addBox(sheet, sweepBox(sweep, sides, comparison));
    const bool isSweep = !sheet.empty();
    if (isSweep)
        addBox(sheet, energyAgainstTimeBox(sweep, sides, comparison));
    if (sides.sides.size() > 1)
        addBox(sheet, keyDifferencesBox(comparison, isSweep ? AnswerStyle::IsSweep : AnswerStyle::Leads));
    addLeftOutBox(sheet, workspace);
    addBox(sheet, factorProblemsBox(factored));
    if (fitsAbreast) {
        addBox(sheet, {u"The set-up differs"_s, setupTable(comparison)});
        for (const ComparedFigure& figure : {time, energy})
            addBox(sheet, totalBox(comparison, sides, figure, sides.sides.size() < runs.size()));
    }
    QStringList footnotes{costAndCarbonBasis(factored.front())};
    if (!fitsAbreast)
        footnotes << u"Select %1 runs or fewer to compare them phase by phase."_s.arg(mostSidesAbreast);
    addBox(sheet, {u"Runs"_s, runTable(factored, sides, comparison), footnotes.join(u' ').trimmed()});
    addBox(sheet, idleAndWorkBox(factored));
    if (!isSweep)
        addBox(sheet, energyAgainstTimeBox(sweep, sides, comparison));
    if (fitsAbreast) {
        for (const ComparedFigure& figure : {time, energy, memory, utilisation})
            addBox(sheet,
                   {figure.name + u" per phase"_s, phaseBars(comparison, sides, figure), QString(), figure.perPhase});
        for (const Quantity quantity : comparison.quantities())
            addBox(sheet, {rowOf(quantity).title, figureTable(comparison, figureFor(quantity))});
        for (const ComparedFigure& figure : {memory, cpuTime})
            addBox(sheet, {figure.name, figureTable(comparison, figure)});
        addBox(sheet, energyDelayBox(comparison));
    }
    if (runs.size() <= mostSidesAbreast)
        addEnergyBoxes(sheet, workspace, catalog, runs);
    addDoubts(sheet, runs, catalog.warnings);
    return sheet;
}

} // namespace hws
