#include "core/export/comparison_data.h"

#include "core/analysis/comparison/setup_differences.h"
#include "core/analysis/comparison/sweep.h"
#include "core/export/figures_json.h"
#include "core/workspace/output/csv.h"
#include "core/workspace/output/json_writer.h"
#include "core/workspace/repeats.h"
#include "core/workspace/run_factors.h"
#include "core/workspace/settings/table.h"
#include "core/workspace/sides.h"

#include <limits>

namespace hws {
namespace {

void writeInterval(JsonWriter& json, QAnyStringView key, std::optional<Range> interval)
{
    json.key(key);
    if (interval)
        json.beginArray().value(interval->low).value(interval->high).endArray();
    else
        json.null();
}

void writeChangeFigures(JsonWriter& json, const FigureChange& change)
{
    json.field("baseline", change.baseline).field("value", change.value);
    json.field("complete", change.isComplete())
        .field("doubt", change.isComplete() ? std::nullopt : std::optional(change.doubt));
    writeInterval(json.field("change_percent", change.percent), "interval_percent", change.interval);
}

void writeChangeFields(JsonWriter& json, const Comparison& comparison, const FigureChange& change)
{
    json.field("run", comparison.sides()[change.side].label()).field("phase", change.phase);
    writeChangeFigures(json.field("quantity", rowOf(change.quantity).key), change);
}

std::vector<FigureChange> changesOf(const Comparison& comparison, const std::vector<LimitCheck>& checks,
                                    const Workspace& workspace)
{
    std::vector<Quantity> named = workspace.namedQuantities;
    for (const LimitCheck& check : checks)
        named.push_back(check.limit.quantity);
    return comparison.changes(named);
}

void writeSweep(JsonWriter& json, Workspace workspace)
{
    groupRepeats(workspace);
    const Comparison comparison(sidesOf(workspace).sides);
    const double maxSlowdown = workspace.settings.value(setting::maxSlowdown);
    const Sweep sweep = sweepOf(comparison, maxSlowdown);
    const auto labelOf = [&](const Sweep::Point& point) { return comparison.sides()[point.side].label(); };
    json.beginObject().key("pareto").beginArray();
    for (const Sweep::Point& point : sweep.front)
        json.value(labelOf(point));
    json.endArray().field("least_energy",
                          sweep.front.empty() ? std::nullopt : std::optional(labelOf(sweep.leastEnergy())));
    json.field("least_energy_within_slowdown",
               sweep.front.empty() ? std::nullopt : std::optional(labelOf(sweep.leastEnergyWithinSlowdown())));
    json.key("within_noise").beginArray();
    if (!sweep.front.empty()) {
        for (const size_t side :
             sidesWithinNoise(sweep, comparison, sweep.leastEnergy(), std::numeric_limits<double>::infinity()))
            json.value(comparison.sides()[side].label());
    }
    json.endArray().field("max_slowdown_percent", maxSlowdown).key("settings").beginArray();
    for (size_t side = 0; side < comparison.sides().size(); ++side) {
        json.beginObject().field("label", comparison.sides()[side].label());
        json.field("runs", comparison.sides()[side].members.size());
        for (const Quantity quantity : comparison.quantities())
            json.field(rowOf(quantity).dataKey, comparison.mean(side, std::nullopt, quantity));
        writeInterval(json, "duration_interval_s", comparison.intervalOfMean(side, std::nullopt, Quantity::Time));
        writeInterval(json, "energy_interval_j", comparison.intervalOfMean(side, std::nullopt, Quantity::Energy));
        json.field("complete", std::ranges::count(sweep.points, side, &Sweep::Point::side) > 0).endObject();
    }
    json.endArray().endObject();
}

void writeFiguresOfRuns(JsonWriter& json, const Workspace& workspace)
{
    const TimeAxis axis(workspace);
    json.beginArray();
    for (const OpenRun* run : workspace.selectedRuns()) {
        const RunFactors factors = factorsOf(workspace, *run, axis);
        json.beginObject().field("label", run->label);
        writeGivenFigures(json, asOnePhase(*run->run, *run->summary), factors);
        json.field("complete", run->summary->completeness.isComplete());
        for (const auto& [key, phases] :
             {std::pair("phases", &run->summary->phases), std::pair("spans", &run->summary->spans)}) {
            json.key(key).beginArray();
            for (const Phase& phase : *phases) {
                writeGivenFigures(json.beginObject().field("name", phase.name), phase, factors.of(phase.name));
                json.endObject();
            }
            json.endArray();
        }
        json.endObject();
    }
    json.endArray();
}

} // namespace

QByteArray comparisonJson(const Comparison& comparison, const std::vector<LimitCheck>& checks,
                          const Workspace& workspace)
{
    const std::vector<ComparedSide>& sides = comparison.sides();
    const std::optional<Verdict> verdict = overallVerdict(checks);
    JsonWriter json;
    json.beginObject().field("format_version", dataFormatVersion);
    json.field("verdict", verdict ? std::optional(verdictName(*verdict)) : std::nullopt);
    json.field("baseline", sides.front().label()).key("changes").beginArray();
    for (const FigureChange& change : changesOf(comparison, checks, workspace)) {
        writeChangeFields(json.beginObject(), comparison, change);
        json.endObject();
    }
    json.endArray().key("energy_delay").beginArray();
    for (size_t side = 1; side < sides.size(); ++side) {
        writeChangeFigures(json.beginObject().field("run", sides[side].label()), comparison.energyDelayChange(side));
        json.endObject();
    }
    writeSweep(json.endArray().key("sweep"), workspace);
    if (workspace.settings.has(setting::idle) || workspace.settings.has(setting::work) ||
        !comparison.furtherQuantities().empty())
        writeFiguresOfRuns(json.key("runs"), workspace);
    json.key("key_differences").beginArray();
    for (const auto& [phase, quantity, spread] : comparison.keyDifferences()) {
        json.beginObject()
            .field("phase", phase)
            .field("quantity", rowOf(quantity).key)
            .field("spread_percent", spread.percent);
        json.field("lowest", sides[spread.lowest].label()).field("highest", sides[spread.highest].label());
        json.field("too_short", comparison.isTooShort(phase)).endObject();
    }
    json.endArray().key("limits").beginArray();
    for (const LimitCheck& check : checks) {
        writeChangeFields(json.beginObject(), comparison, check.change);
        json.field("limit_percent", check.limit.percent).field("verdict", verdictName(check.verdict)).endObject();
    }
    json.endArray().key("setup_differences").beginArray();
    for (const SetupDifference& difference : setupDifferences(sides))
        json.beginObject().field("name", difference.name).field("values", difference.values).endObject();
    return json.endArray().endObject().take();
}

QByteArray comparisonCsv(const Comparison& comparison, const std::vector<LimitCheck>& checks,
                         const Workspace& workspace)
{
    QByteArray text = "run,phase,quantity,baseline,value,change_percent,interval_low_percent,interval_high_percent\n";
    for (const FigureChange& change : changesOf(comparison, checks, workspace)) {
        const std::optional<Range> interval = change.interval;
        text += QByteArrayList{csvText(comparison.sides()[change.side].label()),
                               csvText(change.phase.value_or(QString())),
                               csvText(rowOf(change.quantity).key),
                               csvNumber(change.baseline),
                               csvNumber(change.value),
                               csvNumber(change.percent),
                               interval ? csvNumber(interval->low) : QByteArray(),
                               interval ? csvNumber(interval->high) : QByteArray()}
                    .join(',') +
                '\n';
    }
    return text;
}

} // namespace hws
