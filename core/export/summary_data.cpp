#include "core/export/summary_data.h"

#include "core/analysis/node_energies.h"
#include "core/export/figures_json.h"
#include "core/export/io_json.h"
#include "core/export/ledger_data.h"
#include "core/model/time_text.h"
#include "core/opening/wall_clock.h"
#include "core/readers/failed_power.h"
#include "core/workspace/output/csv.h"
#include "core/workspace/run_factors.h"
#include "core/workspace/tracks/total_power.h"

#include <cmath>

namespace hws {
namespace {

std::optional<QString> textOrNull(const QString& text)
{
    return text.isEmpty() ? std::nullopt : std::optional(text);
}

std::optional<QString> energyMethodName(EnergyCurve::Method method)
{
    if (method == EnergyCurve::Method::Unknown)
        return std::nullopt;
    return method == EnergyCurve::Method::Counter ? u"counter"_s : u"power_integral"_s;
}

void writeCompleteness(JsonWriter& json, const Completeness& completeness)
{
    json.field("complete", completeness.isComplete());
    json.field("doubt",
               textOrNull(completeness.timeDoubt.isEmpty() ? completeness.energyDoubt : completeness.timeDoubt));
}

void writeSamplerSummary(JsonWriter& json, const Sampler& sampler, const SamplerSummary& figures)
{
    json.beginObject().field("rank", sampler.device.rank).field("device", sampler.device.name);
    json.field("occurrence", sampler.device.occurrence).field("host", textOrNull(sampler.host));
    json.field("device_kind", deviceKindName(sampler.hardware.kind));
    json.field("samples", sampler.times.size()).field("duration_s", figures.duration).key("series").beginArray();
    for (const Series& series : sampler.series)
        json.value(series.name());
    json.endArray().key("events").beginArray();
    for (const Event& event : sampler.events)
        json.beginObject().field("name", event.name).field("time_s", event.time).endObject();
    json.endArray().field("energy_j", figures.energy).field("energy_method", energyMethodName(figures.energyMethod));
    json.field("power_integral_j", figures.powerIntegral).field("in_total", figures.isCounted && figures.energy);
    writeCompleteness(json.field("sensor_window_s", sampler.sensor.window), figures.completeness);
    json.field("mean_power_w", figures.meanPower).field("peak_power_w", figures.peakPower()).endObject();
}

void writePhases(JsonWriter& json, const std::vector<Phase>& phases, bool areStages, const RunFactors& factors)
{
    json.beginArray();
    for (const Phase& phase : phases) {
        json.beginObject().field("name", phase.name).field("count", phase.count).field("start_s", phase.start);
        json.field("duration_s", phase.duration)
            .field("energy_j", phase.energy)
            .field("mean_power_w", phase.meanPower());
        if (phase.energy && phase.lagCorrection)
            json.field("uncorrected_energy_j", *phase.energy - *phase.lagCorrection);
        json.field("too_short", phase.isTooShort);
        writeCompleteness(json, phase.completeness);
        writeGivenFigures(json, phase, factors.of(phase.name));
        if (areStages) {
            json.field("cpu_time_s", phase.cpuTime).field("cpu_percent", phase.cpuPercent());
            json.field("peak_memory_mb", phase.peakMemoryMb).field("memory_delta_mb", phase.memoryDeltaMb);
            json.field("gpu_delta_mb", phase.gpuDeltaMb).key("throughput").beginObject();
            for (const auto& [label, rate] : phase.throughput)
                json.field(label, rate);
            json.endObject().field("status", textOrNull(phase.status)).field("error", textOrNull(phase.error));
        }
        json.endObject();
    }
    json.endArray();
}

void writeTotals(JsonWriter& json, const Run& run)
{
    json.key("totals").beginObject();
    for (const Total& total : run.totals)
        json.field(total.name, total.value);
    json.endObject().key("derived").beginObject();
    for (const Total& total : run.ratios)
        json.field(total.name, total.value);
    json.endObject().key("estimates").beginObject();
    for (const Total& total : run.totals) {
        if (total.runningPercent)
            json.field(total.name, total.runningPercent);
    }
    json.endObject();
}

void writeHosts(JsonWriter& json, const Run& run, const RunSummary& summary)
{
    const std::vector<NodeEnergy> nodes = nodeEnergies(run, summary);
    json.key("hosts").beginArray();
    for (const NodeEnergy& node : nodes) {
        json.beginObject().field("host", textOrNull(node.host)).field("energy_j", node.joules);
        json.field("complete", node.doubt.isEmpty()).endObject();
    }
    const std::optional<OddNode> odd = oddNodeOf(nodes);
    json.endArray().field("odd_host", odd ? textOrNull(nodes[odd->node].host) : std::nullopt);
}

void writeRunSummary(JsonWriter& json, const OpenRun& open, const TimeAxis& axis, const RunFactors& factors)
{
    const Run& run = *open.run;
    const RunSummary& summary = *open.summary;
    json.beginObject().field("label", open.label).field("kind", run.kind).field("duration_s", summary.duration);
    json.field("energy_j", summary.energy)
        .field("energy_scope", textOrNull(summary.energy ? summary.energyScope : QString()));
    writeCompleteness(json, summary.completeness);
    writeGivenFigures(json, asOnePhase(run, summary), factors);
    writeLedger(json, summary.ledger, factors.whole, &run);
    writeHosts(json.field("peak_total_power_w", peakTotalPower(open, axis)), run, summary);
    json.field("mean_power_w", summary.meanPower).key("samplers").beginArray();
    for (size_t index = 0; index < run.samplers.size(); ++index) {
        if (!run.samplers[index].isDerived)
            writeSamplerSummary(json, run.samplers[index], summary.samplers[index]);
    }
    json.endArray().key("ranks_without_sampler").beginArray();
    for (const int rank : run.ranksWithoutSampler)
        json.value(rank);
    writePhases(json.endArray().key("phases"), summary.phases, !run.stages.empty(), factors);
    writePhases(json.key("spans"), summary.spans, false, factors);
    writeTotals(json, run);
    writeIoTotals(json.key("io"), run.io);
    json.key("warnings").beginArray();
    for (const Warning& warning : summary.warnings) {
        json.beginObject()
            .field("kind", warningKindName(warning.kind))
            .field("line", warning.line > 0 ? std::optional(warning.line) : std::nullopt);
        json.field("message", warning.message).endObject();
    }
    json.endArray().field("notes", summary.notes).endObject();
}

struct SummaryRow {
    const char* type = "";
    std::optional<double> rank;
    QString name;
    std::optional<double> count;
    std::optional<double> start;
    std::optional<double> duration;
    std::optional<double> energy;
    std::optional<double> meanPower;
    std::optional<double> peakPower;
    std::optional<double> value;
    QString unit;
    /// Set for a sampler's row; the others have the run's.
    std::optional<double> powerLimit;
    /// Set for the run, a phase and a span.
    const Phase* measured = nullptr;
    Factors factors;
};

/// Where all devices that record one have the same.
std::optional<double> sharedPowerLimit(const Run& run)
{
    std::set<double> limits;
    for (const Sampler& sampler : run.samplers) {
        if (const std::optional<double> limit = powerLimitOf(sampler))
            limits.insert(*limit);
    }
    return limits.size() == 1 ? std::optional(*limits.begin()) : std::nullopt;
}

QByteArray fileAndStartCells(const Run& run)
{
    const std::optional<double> start = startOfRun(run);
    return csvText(run.sources.empty() ? QString() : run.sources.front().path) + ',' +
           (start ? utcText(*start, Qt::ISODateWithMs).toLatin1() : QByteArray());
}

std::vector<SummaryRow> summaryRows(const Run& run, const RunSummary& summary, const Phase& whole,
                                    const RunFactors& factors)
{
    std::vector<SummaryRow> rows{
        {.type = "run",
         .duration = summary.duration,
         .energy = summary.energy,
         .meanPower = summary.meanPower,
         .peakPower = summary.peakSampler ? summary.samplers[*summary.peakSampler].peakPower() : std::nullopt,
         .measured = &whole,
         .factors = factors.whole}};
    for (size_t index = 0; index < run.samplers.size(); ++index) {
        const Sampler& sampler = run.samplers[index];
        const SamplerSummary& figures = summary.samplers[index];
        if (!sampler.isDerived)
            rows.push_back({"sampler",
                            sampler.device.rank,
                            sampler.device.label(),
                            static_cast<double>(sampler.times.size()),
                            std::nullopt,
                            figures.duration,
                            figures.energy,
                            figures.meanPower,
                            figures.peakPower(),
                            std::nullopt,
                            {},
                            powerLimitOf(sampler)});
    }
    for (const auto& [type, phases] : {std::pair("phase", &summary.phases), std::pair("span", &summary.spans)}) {
        for (const Phase& phase : *phases)
            rows.push_back({.type = type,
                            .name = phase.name,
                            .count = phase.count,
                            .start = phase.start,
                            .duration = phase.duration,
                            .energy = phase.energy,
                            .meanPower = phase.meanPower(),
                            .measured = &phase,
                            .factors = factors.of(phase.name)});
    }
    for (const Total& total : run.totals)
        rows.push_back({.type = "total", .name = total.name, .value = total.value, .unit = total.unit});
    const std::optional<double> limit = sharedPowerLimit(run);
    for (SummaryRow& row : rows)
        row.powerLimit = std::string_view(row.type) == "sampler" ? row.powerLimit : limit;
    return rows;
}

} // namespace

QByteArray summaryJson(const Workspace& workspace)
{
    const TimeAxis axis(workspace);
    JsonWriter json;
    json.beginObject().field("format_version", dataFormatVersion).key("runs").beginArray();
    for (const OpenRun* open : workspace.selectedRuns())
        writeRunSummary(json, *open, axis, factorsOf(workspace, *open, axis));
    json.endArray().key("left_out").beginArray();
    for (const Warning& warning : workspace.leftOut)
        json.beginObject()
            .field("file", warning.file)
            .field("kind", warningKindName(warning.kind))
            .field("message", warning.message)
            .endObject();
    return json.endArray().endObject().take();
}

QByteArray summaryCsv(const Workspace& workspace)
{
    const TimeAxis axis(workspace);
    const std::vector<const OpenRun*> runs = workspace.selectedRuns();
    std::vector<RunFactors> factors;
    std::set<Quantity> further;
    for (const OpenRun* open : runs) {
        factors.push_back(factorsOf(workspace, *open, axis));
        for (const Quantity quantity : quantitiesBesideEnergy(factors.back().whole))
            further.insert(quantity);
    }
    QByteArray text = "run,type,rank,name,count,start_s,duration_s,energy_j,mean_power_w,peak_power_w,value,unit,file,"
                      "start,power_limit_w";
    for (const Quantity quantity : further)
        text += ',' + csvText(rowOf(quantity).dataKey);
    text += '\n';
    for (size_t index = 0; index < runs.size(); ++index) {
        const OpenRun& open = *runs[index];
        const QByteArray fileAndStart = fileAndStartCells(*open.run);
        const Phase whole = asOnePhase(*open.run, *open.summary);
        for (const SummaryRow& row : summaryRows(*open.run, *open.summary, whole, factors[index])) {
            QByteArrayList cells{csvText(open.label),
                                 row.type,
                                 csvNumber(row.rank),
                                 csvText(row.name),
                                 csvNumber(row.count),
                                 csvNumber(row.start),
                                 csvNumber(row.duration),
                                 csvNumber(row.energy),
                                 csvNumber(row.meanPower),
                                 csvNumber(row.peakPower),
                                 csvNumber(row.value),
                                 csvText(row.unit),
                                 fileAndStart,
                                 csvNumber(row.powerLimit)};
            for (const Quantity quantity : further)
                cells << csvNumber(row.measured ? figureOf(quantity, *row.measured, row.factors).value : std::nullopt);
            text += cells.join(',') + '\n';
        }
    }
    return text;
}

} // namespace hws
