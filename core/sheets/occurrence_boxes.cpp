#include "core/sheets/occurrence_boxes.h"

#include "core/analysis/occurrences.h"
#include "core/analysis/statistics/median.h"
#include "core/sheets/table_columns.h"
#include "core/workspace/charts/palette.h"
#include "core/workspace/tracks/lanes.h"

namespace hws {
namespace {

/// The median, the middle half and the highest.
void addSpreadCells(Table::Row& row, Values values, const QString& unit)
{
    if (values.empty()) {
        row.cells.insert(row.cells.end(), 3, Table::Cell{dash()});
        return;
    }
    std::ranges::sort(values);
    const size_t quarter = values.size() / 4;
    row.cells.push_back(quantityCell(median(values), unit));
    const Range half{values[quarter], values[values.size() - 1 - quarter]};
    row.cells.push_back({.text = u"%1 to %2"_s.arg(quantityText(half.low, unit), quantityText(half.high, unit)),
                         .unit = unit,
                         .interval = half});
    row.cells.push_back(quantityCell(values.back(), unit));
}

/// With many occurrences, each point shows the highest of several neighbours, so that no slow one is hidden.
Box occurrenceChart(const Repetition& repetition, const Values& values, const QString& quantity, const QString& unit,
                    double offset)
{
    constexpr size_t mostPoints = 1000;
    const size_t stride = (values.size() + mostPoints - 1) / mostPoints;
    Scatter::Trace trace{.color = seriesColor(0)};
    for (size_t first = 0; first < values.size(); first += stride) {
        const auto neighbours = std::span(values).subspan(first, std::min(stride, values.size() - first));
        const size_t place = first + size_t(std::ranges::max_element(neighbours) - neighbours.begin());
        const PhaseStretch& stretch = repetition.occurrences[place];
        trace.points.push_back(
            {.x = double(place + 1),
             .y = values[place],
             .tooltip = u"%1, occurrence %2: %3"_s.arg(shownPhaseName(stretch.name), QString::number(place + 1),
                                                       quantityText(values[place], unit)),
             .link = stretch.range.span() > 0 ? Link{.zoom = stretch.range.shifted(offset)} : Link()});
    }
    Scatter scatter{.xTitle = u"Occurrence"_s, .yTitle = withUnit(quantity, unit)};
    scatter.traces.push_back(std::move(trace));
    return {u"%1 of each %2"_s.arg(quantity, shownPhaseName(repetition.name)), std::move(scatter),
            stride > 1 ? u"Each point is the highest of %1 occurrences."_s.arg(stride) : QString()};
}

} // namespace

void addOccurrenceBoxes(Sheet& sheet, const OpenRun& run, const TimeAxis& axis)
{
    const std::vector<Repetition> repetitions = repetitionsOf(*run.run, *run.summary);
    const std::optional<size_t> timed = run.summary->timelineSampler;
    if (repetitions.empty() || !timed)
        return;
    const Sampler& sampler = run.run->samplers[*timed];
    const std::vector<Values> energies = occurrenceEnergies(*run.run, *run.summary, repetitions);
    Table table{{u"Phase"_s, u"Median time"_s, u"Middle half"_s, u"Slowest"_s, u"Median energy"_s, u"Middle half"_s,
                 u"Highest"_s}};
    bool isCoarse = false;
    for (size_t place = 0; place < repetitions.size(); ++place) {
        Table::Row& row = table.rows.emplace_back();
        row.cells.push_back({shownPhaseName(repetitions[place].name)});
        addSpreadCells(row, repetitions[place].durations(), u"s"_s);
        addSpreadCells(row, energies[place], u"J"_s);
        isCoarse |= !energies[place].empty() && median(repetitions[place].durations()) < 2 * usualStep(sampler.times);
    }
    dropEmptyColumns(table);
    addBox(sheet,
           {u"Each occurrence"_s, std::move(table),
            isCoarse ? u"An occurrence holds hardly a sample, so its energy follows from its time."_s : QString()});
    const Repetition& longest = repetitions.front();
    addBox(sheet, occurrenceChart(longest, longest.durations(), u"Time"_s, u"s"_s, axis.offset(sampler)));
    if (!energies.front().empty())
        addBox(sheet, occurrenceChart(longest, energies.front(), u"Energy"_s, u"J"_s, axis.offset(sampler)));
}

} // namespace hws
