#include "core/analysis/comparison/setup_differences.h"
#include "core/sheets/answer_boxes.h"
#include "core/sheets/comparison_sentences.h"
#include "core/sheets/energy_boxes.h"
#include "core/sheets/overview_boxes.h"
#include "core/sheets/sweep_boxes.h"
#include "core/sheets/table_columns.h"
#include "core/sheets/tabs.h"
#include "core/workspace/sides.h"

namespace hws {
namespace {

/// With more, a column or a bar for each run is unreadable, and the table of runs has to do.
constexpr size_t mostSidesAbreast = 16;

/// Anything less is shown as a change of 0.0%.
constexpr double leastMarkedPercent = 0.05;

struct ComparedFigure {
    QString name;
    QString unit;
    Comparison::Measure measure;
    /// Set for those that have a change.
    std::optional<Quantity> quantity;
    Box::Figure perPhase = Box::Figure::None;
};

QString sideTitle(const ComparedSide& side)
{
    return side.members.size() > 1 ? u"%1 (%2)"_s.arg(side.spokenName(), countText(std::ssize(side.members), u"run"_s))
                                   : side.label();
}

QString startText(const Run& run)
{
    const Fact* start = findFact(run.samplers.empty() ? run.facts : run.samplers.front().facts, FactRole::StartTime);
    constexpr qsizetype upToSeconds = 19;
    if (!start)
        return dash();
    return run.samplers.empty() ? start->text() : start->value.left(upToSeconds);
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

Table runTable(const std::vector<const OpenRun*>& runs, const Sides& sides, const Comparison& comparison)
{
    Table table{{u"Run"_s, u"Time"_s, u"Energy"_s, u"Role"_s, u"Pipeline"_s, u"Mean power"_s, u"Peak of one device"_s,
                 u"Peak at"_s, u"Stages"_s, u"Start"_s, u"Status"_s}};
    for (const OpenRun* open : runs) {
        const Run& run = *open->run;
        const RunSummary& summary = *open->summary;
        const Fact* pipeline = findFact(run.facts, FactRole::Pipeline);
        const std::optional<size_t> peak = summary.peakSampler;
        QString role = open->repeat == Repeat::OfCandidate ? u"candidate"_s : QString();
        if (open == sides.leaders.front() || open->repeat == Repeat::OfBaseline)
            role = u"baseline"_s;
        table.rows.push_back(
            {{{open->label},
              quantityCell(summary.duration, u"s"_s, summary.completeness.timeDoubt),
              quantityCell(summary.energy, u"J"_s, summary.completeness.energyDoubt),
              {role},
              {pipeline ? pipeline->text() : dash()},
              quantityCell(summary.meanPower, u"W"_s),
              quantityCell(peak ? summary.samplers[*peak].peakPower() : std::nullopt, u"W"_s),
              {peak ? run.samplers[*peak].device.labelWithRank() : dash()},
              run.stages.empty() ? Table::Cell{dash()} : quantityCell(static_cast<double>(run.stages.size()), {}),
              {startText(run)},
              {runStatus(run)}},
             {.run = open->id}});
        if (summary.hasMismatch())
            table.rows.back().cells[5].text += u" by the counter"_s;
    }
    markExtremes(table, 1, comparison, sides, Quantity::Time);
    markExtremes(table, 2, comparison, sides, Quantity::Energy);
    dropEmptyColumns(table);
    return table;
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
    return comparison.doubt(side, phase, figure.quantity.value_or(Quantity::Time)).value_or(ComparisonDoubt()).reason;
}

Bars::Bar sideBar(const Comparison& comparison, size_t side, const std::optional<QString>& phase,
                  const ComparedFigure& figure)
{
    const std::optional<double> value = comparison.mean(side, phase, figure.measure);
    return {value, quantityCell(value, figure.unit, doubtOf(comparison, side, phase, figure)).text,
            comparison.intervalOfMean(side, phase, figure.measure)};
}

Table::Row figureRow(const Comparison& comparison, const ComparedFigure& figure, const std::optional<QString>& phase)
{
    const bool isTooShort = phase && comparison.isTooShort(*phase);
    Table::Row row{{{phase.value_or(u"Whole run"_s) + (isTooShort ? u" (too short to trust)"_s : QString())}}};
    const std::optional<Spread> spread = figure.quantity ? comparison.clearSpread(phase, *figure.quantity)
                                                         : comparison.spread(phase, figure.measure, Quantity::Time);
    for (size_t side = 0; side < comparison.sides().size(); ++side) {
        Table::Cell cell = quantityCell(comparison.mean(side, phase, figure.measure), figure.unit,
                                        doubtOf(comparison, side, phase, figure));
        cell.mark = markOf(spread, side);
        row.cells.push_back(cell);
        if (side > 0 && figure.quantity) {
            const FigureChange change = comparison.change(side, phase, *figure.quantity);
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
        if (side > 0 && figure.quantity)
            table.columns.append(u"Change"_s);
    }
    if (figure.quantity)
        table.rows.push_back(figureRow(comparison, figure, std::nullopt));
    for (const QString& phase : comparison.phaseNames())
        table.rows.push_back(figureRow(comparison, figure, phase));
    const auto hasFigure = [](const Table::Row& row) {
        return std::ranges::any_of(row.cells, [](const Table::Cell& cell) { return cell.value.has_value(); });
    };
    return std::ranges::any_of(table.rows, hasFigure) ? table : Table();
}

Bars phaseBars(const Comparison& comparison, const Sides& sides, const ComparedFigure& figure)
{
    Bars bars{u"%1 [%2]"_s.arg(figure.name, figure.unit), comparison.phaseNames()};
    for (size_t side = 0; side < sides.sides.size(); ++side) {
        Bars::Group group{sideTitle(sides.sides[side]), sides.leaders[side]->color};
        for (const QString& phase : comparison.phaseNames())
            group.bars.push_back(sideBar(comparison, side, phase, figure));
        bars.groups.push_back(std::move(group));
    }
    return bars;
}

Bars totalBars(const Comparison& comparison, const Sides& sides, const ComparedFigure& figure)
{
    Bars bars{.axisTitle = withUnit(figure.name, figure.unit), .categories = QStringList{u"Whole run"_s}};
    for (size_t side = 0; side < sides.sides.size(); ++side)
        bars.groups.push_back({sideTitle(sides.sides[side]), sides.leaders[side]->color,
                               std::vector{sideBar(comparison, side, std::nullopt, figure)}});
    return bars;
}

} // namespace

Sheet comparisonSheet(const Workspace& workspace, const Catalog& catalog)
{
    const std::vector<const OpenRun*> runs = workspace.selectedRuns();
    if (runs.size() < 2)
        return {};
    const Sides sides = sidesOf(workspace);
    const Comparison comparison(sides.sides, Comparison::Phases::ByFamily);
    const Sweep sweep = sweepOf(comparison, workspace.questions.allowedSlowdown());
    const bool fitsAbreast = sides.sides.size() <= mostSidesAbreast;
    const ComparedFigure time{u"Time"_s, u"s"_s, measureOf(Quantity::Time), Quantity::Time, Box::Figure::TimePerPhase};
    const ComparedFigure energy{u"Energy"_s, u"J"_s, measureOf(Quantity::Energy), Quantity::Energy,
                                Box::Figure::EnergyPerPhase};
    const ComparedFigure memory{u"Peak memory"_s, u"MiB"_s,
                                [](const Phase& phase) { return mebibytes(phase.peakMemoryMb); }};
    const ComparedFigure cpuTime{u"CPU time"_s, u"s"_s, [](const Phase& phase) { return phase.cpuTime; }};
    const ComparedFigure utilisation{u"CPU utilisation"_s, u"%"_s,
                                     [](const Phase& phase) { return phase.cpuPercent(); }};

    Sheet sheet;
    if (sides.sides.size() > 1)
        addBox(sheet, keyDifferencesBox(comparison));
    addBox(sheet, sweepBox(sweep, sides));
    addLeftOutBox(sheet, workspace);
    addBox(sheet, {u"Runs"_s, runTable(runs, sides, comparison),
                   fitsAbreast ? QString()
                               : u"Select %1 runs or fewer to compare them phase by phase."_s.arg(mostSidesAbreast)});
    if (fitsAbreast)
        addBox(sheet, {u"The set-up differs"_s, setupTable(comparison)});
    addAnswerBoxes(sheet, runs, catalog.timeAxis, workspace.questions);
    const bool hasRepeats = sides.sides.size() < runs.size();
    const QString whiskers = hasRepeats ? u"Whiskers show the 95% interval of each mean."_s : QString();
    if (fitsAbreast)
        addBox(sheet, {u"Total time"_s, totalBars(comparison, sides, time), whiskers});
    if (fitsAbreast && hasRepeats)
        addBox(sheet, {u"Total energy"_s, totalBars(comparison, sides, energy), whiskers});
    addBox(sheet, energyAgainstTimeBox(sweep, sides));
    if (fitsAbreast) {
        for (const ComparedFigure& figure : {time, energy, memory, utilisation})
            addBox(sheet,
                   {figure.name + u" per phase"_s, phaseBars(comparison, sides, figure), QString(), figure.perPhase});
        for (const ComparedFigure& figure : {time, energy, memory, cpuTime})
            addBox(sheet, {figure.name, figureTable(comparison, figure)});
        addBox(sheet, energyDelayBox(comparison));
    }
    if (runs.size() <= mostSidesAbreast)
        addEnergyBoxes(sheet, workspace, catalog, runs);
    addDoubts(sheet, runs, catalog.warnings);
    return sheet;
}

} // namespace hws
