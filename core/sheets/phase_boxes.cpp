#include "core/sheets/phase_boxes.h"

#include "core/model/device_name.h"
#include "core/model/time_text.h"
#include "core/sheets/power_boxes.h"
#include "core/sheets/table_columns.h"
#include "core/workspace/charts/palette.h"

#include "core/analysis/occurrences.h"
#include "core/workspace/tracks/lanes.h"
#include <QHash>

namespace hws {
namespace {

/// Leads from a phase to its time in the charts. Stages have no charts to lead to.
class PhaseLinks
{
public:
    PhaseLinks(const OpenRun& run, const TimeAxis& axis)
    {
        const RunSummary& summary = *run.summary;
        if (!summary.timelineSampler)
            return;
        m_offset = axis.offset(run.run->samplers[*summary.timelineSampler]);
        const PhaseFamilies families(summary.phases);
        for (const PhaseStretch& stretch : summary.timeline) {
            const std::pair key(families.of(stretch.name), stretch.isSpan);
            m_extents.insert(key, m_extents.value(key, stretch.range).united(stretch.range));
        }
    }

    Range aligned(Range range) const { return range.shifted(m_offset.value_or(0)); }
    Link to(Range range) const { return m_offset && range.span() > 0 ? Link{.zoom = aligned(range)} : Link(); }
    /// From its first stretch to its last.
    Link to(const Phase& phase, bool isSpan) const
    {
        return to(m_extents.value({phase.name, isSpan}, {phase.start, phase.start + phase.duration.value_or(0)}));
    }

private:
    std::optional<double> m_offset;
    QHash<std::pair<QString, bool>, Range> m_extents;
};

Timeline timelineOf(const OpenRun& run, const PhaseLinks& links)
{
    Timeline timeline;
    QHash<std::pair<QString, bool>, size_t> rows;
    const PhaseFamilies families(run.run->stages.empty() ? run.summary->phases : std::vector<Phase>());
    for (const PhaseStretch& stretch : run.summary->timeline) {
        const std::pair key(families.of(stretch.name), stretch.isSpan);
        const QString name = shownPhaseName(key.first);
        if (!rows.contains(key)) {
            rows.insert(key, timeline.rows.size());
            timeline.rows.push_back({stretch.isSpan ? name + u" (span)"_s : name,
                                     stretch.isSpan || isStartPhase(stretch.name)
                                         ? neutralColor()
                                         : seriesColor(static_cast<int>(timeline.rows.size()))});
        }
        const Range time = links.aligned(stretch.range);
        timeline.rows[rows[key]].stretches.push_back(
            {time, u"%1: %2, from %3"_s.arg(shownPhaseName(stretch.name), timeText(time.span()), fromToText(time)),
             links.to(stretch.range)});
    }
    return timeline;
}

Table::Cell shareCell(std::optional<double> part, std::optional<double> whole)
{
    if (!part || !whole || *whole <= 0)
        return {dash()};
    Table::Cell cell = quantityCell(100 * *part / *whole, u"%"_s);
    cell.bar = std::clamp(*part / *whole, 0.0, 1.0);
    return cell;
}

Table phaseTable(const RunSummary& summary, const RunFactors& factors, const PhaseLinks& links, bool ofSpans)
{
    std::vector<Quantity> further = quantitiesBesideEnergy(factors.whole);
    if (summary.ledger.wastedJoules() > 0)
        further.insert(further.begin(), Quantity::Waste);
    Table table{{ofSpans ? u"Span"_s : u"Phase"_s, u"Time"_s, u"Share of time"_s, u"Energy"_s, u"Share of energy"_s}};
    for (const Quantity quantity : further)
        table.columns << rowOf(quantity).title;
    table.columns << (summary.hasMismatch() ? u"Mean power by the counter"_s : u"Mean power"_s) << u"Count"_s
                  << u"Note"_s;
    const std::vector<Phase>& phases = ofSpans ? summary.spans : summary.shownPhases;
    const bool repeats = std::ranges::any_of(phases, [](const Phase& phase) { return phase.count != 1; });
    for (const Phase& phase : phases) {
        const auto cellOf = [&](Quantity quantity) {
            return figureCell(figureOf(quantity, phase, factors.of(phase.name)));
        };
        std::vector cells{Table::Cell{shownPhaseName(phase.name)}, cellOf(Quantity::Time),
                          shareCell(phase.duration, summary.duration), cellOf(Quantity::Energy),
                          shareCell(phase.energy, summary.energy)};
        std::ranges::transform(further, std::back_inserter(cells), cellOf);
        cells.push_back(quantityCell(phase.meanPower(), u"W"_s));
        cells.push_back(repeats ? quantityCell(phase.count, {}) : Table::Cell());
        cells.push_back({phase.isTooShort ? u"too short to trust"_s : QString()});
        table.rows.push_back({std::move(cells), links.to(phase, ofSpans)});
    }
    dropEmptyColumns(table);
    return table;
}

Table::Cell wallTimeCell(const Phase& stage)
{
    Table::Cell cell = quantityCell(stage.duration, u"s"_s);
    // The status says so on screen.
    cell.isIncomplete = !stage.duration || !stage.completeness.isComplete();
    return cell;
}

Table stageTable(const RunSummary& summary)
{
    Table table{{u"Stage"_s, u"Wall time"_s, u"CPU time"_s, u"CPU utilisation"_s, u"Share"_s, u"Peak memory"_s,
                 u"Memory delta"_s, u"GPU delta"_s, u"Status"_s}};
    for (const Phase& stage : summary.phases)
        table.rows.push_back({{{stage.name},
                               wallTimeCell(stage),
                               quantityCell(stage.cpuTime, u"s"_s),
                               quantityCell(stage.cpuPercent(), u"%"_s),
                               shareCell(stage.duration, summary.duration),
                               quantityCell(mebibytes(stage.peakMemoryMb), u"MiB"_s),
                               quantityCell(mebibytes(stage.memoryDeltaMb), u"MiB"_s),
                               quantityCell(mebibytes(stage.gpuDeltaMb), u"MiB"_s),
                               {stage.status.isEmpty() ? dash() : stage.status}}});
    return table;
}

Bars stageBars(const std::vector<Phase>& stages, const QString& quantity, const QString& unit,
               const std::vector<std::pair<QString, std::optional<double> Phase::*>>& groups)
{
    Bars bars{.axisTitle = u"%1 [%2]"_s.arg(quantity, unit)};
    for (const Phase& stage : stages)
        bars.categories.append(stage.name);
    for (const auto& [label, field] : groups) {
        Bars::Group group{label, seriesColor(static_cast<int>(bars.groups.size()))};
        for (const Phase& stage : stages)
            group.bars.push_back(quantityBar(unit == u"MiB" ? mebibytes(stage.*field) : stage.*field, unit));
        bars.groups.push_back(std::move(group));
    }
    return bars;
}

/// The labels are free text and their units differ, so they share no axis.
Table throughputTable(const std::vector<Phase>& stages)
{
    Table table{{u"Stage"_s, u"Measure"_s, u"Value"_s}};
    for (const Phase& stage : stages) {
        for (const auto& [label, rate] : stage.throughput)
            table.rows.push_back({{{stage.name}, {label}, quantityCell(rate, {})}});
    }
    return table;
}

void addStageBoxes(Sheet& sheet, const RunSummary& summary)
{
    const std::vector<Phase>& stages = summary.phases;
    addBox(sheet, {u"Stages"_s, stageTable(summary)});
    addBox(sheet, {u"Wall against CPU time"_s,
                   stageBars(stages, u"Time"_s, u"s"_s, {{u"Wall"_s, &Phase::duration}, {u"CPU"_s, &Phase::cpuTime}})});
    addBox(sheet, {u"Memory"_s,
                   stageBars(stages, u"Memory"_s, u"MiB"_s,
                             {{u"Peak"_s, &Phase::peakMemoryMb}, {u"Delta"_s, &Phase::memoryDeltaMb}}),
                   u"Python allocations traced during the stage, not resident memory."_s});
    addBox(sheet, {u"VRAM delta"_s, stageBars(stages, u"VRAM"_s, u"MiB"_s, {{u"Delta"_s, &Phase::gpuDeltaMb}})});
    addBox(sheet, {u"Throughput"_s, throughputTable(stages)});
}

} // namespace

void addPhaseBoxes(Sheet& sheet, const OpenRun& run, const TimeAxis& axis, const RunFactors& factors)
{
    const RunSummary& summary = *run.summary;
    // A run without events is one phase, which says nothing that the headline figures do not.
    const PhaseLinks links(run, axis);
    if (run.run->stages.empty() && summary.phases.size() == 1 && isStartPhase(summary.phases.front().name)) {
        if (!summary.spans.empty())
            addBox(sheet, {u"Spans"_s, phaseTable(summary, factors, links, true)});
        return;
    }
    const bool hasSeveralSamplers = std::ranges::count(run.run->samplers, false, &Sampler::isDerived) > 1;
    const QString source = summary.timelineSampler && hasSeveralSamplers
                               ? u"As recorded for %1, whose recording is the longest."_s.arg(
                                     deviceName(run.run->samplers[*summary.timelineSampler]))
                               : QString();
    // Otherwise the total power shows them.
    if (!summary.peakSampler || !summary.spans.empty() || isPowerShadedByWaste(summary))
        addBox(sheet, {u"Phases over time"_s, timelineOf(run, links), source, Box::Figure::PhasesOverTime});
    if (!run.run->stages.empty()) {
        addStageBoxes(sheet, summary);
        return;
    }
    addBox(sheet,
           {u"Phases"_s, phaseTable(summary, factors, links, false),
            hasSeveralSamplers ? u"A phase's energy is the sum over the devices, and its time the longest of theirs."_s
                               : QString()});
    addBox(sheet, {u"Spans"_s, phaseTable(summary, factors, links, true),
                   u"Spans overlap the phases, and are no part of the total."_s});
}

} // namespace hws
