#include "core/export/ledger_data.h"

#include "core/export/figures_json.h"
#include "core/workspace/output/csv.h"

namespace hws {
namespace {

QStringList namesWaitedFor(const Ledger::Entry& entry, const Run* run)
{
    QStringList names;
    for (const size_t sampler : entry.waitsFor)
        names << run->samplers[sampler].device.labelWithRank();
    return names;
}

std::optional<double> deviceHours(const Ledger& ledger, LedgerPart part)
{
    return part == LedgerPart::Other ? std::nullopt : std::optional(ledger[part].deviceSeconds / 3600);
}

std::optional<double> figureOfPart(Quantity quantity, const Ledger::Entry& entry, const Factors& factors)
{
    return figureOf(quantity, {.energy = entry.joules}, factors).value;
}

void writeTotalsAndLedger(JsonWriter& json, const Phase& whole, const Ledger& ledger, const Factors& factors,
                          const Run* run)
{
    json.field("energy_j", whole.energy).field("complete", whole.completeness.isComplete());
    writeGivenFigures(json, whole, factors);
    writeLedger(json, ledger, factors, run);
}

} // namespace

void writeLedger(JsonWriter& json, const Ledger& ledger, const Factors& factors, const Run* run)
{
    json.field("waste_j", ledger.wastedJoules()).key("ledger");
    if (ledger.isEmpty()) {
        json.null();
        return;
    }
    json.beginArray();
    for (const LedgerPart part : ledger.parts()) {
        const Ledger::Entry& entry = ledger[part];
        json.beginObject().field("part", ledgerPartKey(part)).field("energy_j", entry.joules);
        json.field("share_percent", ledger.percentOf(part)).field("device_hours", deviceHours(ledger, part));
        for (const Quantity quantity : quantitiesBesideEnergy(factors))
            json.field(rowOf(quantity).dataKey, figureOfPart(quantity, entry, factors));
        json.field("count", entry.count).field("waits_for", namesWaitedFor(entry, run));
        json.field("after", entry.after ? std::optional(entry.after->line) : std::nullopt).endObject();
    }
    json.endArray();
}

QByteArray fleetJson(const Fleet& fleet)
{
    JsonWriter json;
    json.beginObject().field("format_version", dataFormatVersion).key("runs").beginArray();
    for (const auto& [run, factors] : fleet.members) {
        const RunSummary& summary = *run->summary;
        json.beginObject().field("label", run->label).field("duration_s", summary.duration);
        writeTotalsAndLedger(json, asOnePhase(*run->run, summary), summary.ledger, factors, run->run.get());
        const std::optional<LedgerPart> cause = mainCause(summary.ledger);
        json.field("main_cause", cause ? std::optional(ledgerPartKey(*cause)) : std::nullopt);
        json.key("error").null().endObject();
    }
    for (const Warning& file : fleet.unread) {
        json.beginObject().field("label", file.file).key("duration_s").null();
        writeTotalsAndLedger(json, {.completeness = Completeness{file.message, file.message}}, {}, {}, nullptr);
        json.key("main_cause").null().field("error", file.message).endObject();
    }
    writeTotalsAndLedger(json.endArray().key("total").beginObject(), fleet.whole, fleet.sum, fleet.factors, nullptr);
    return json.endObject().endObject().take();
}

QByteArray fleetCsv(const Fleet& fleet)
{
    const std::vector<Quantity> further = quantitiesBesideEnergy(fleet.factors);
    QByteArray text = "run,complete,part,energy_j,share_percent,device_hours,count,waits_for,after,error";
    for (const Quantity quantity : further)
        text += ',' + csvText(rowOf(quantity).dataKey);
    text += '\n';
    for (const auto& [run, factors] : fleet.members) {
        // So that the column adds up to the energy of all runs.
        const Ledger ledger = ledgerOrUnjudged(*run->summary);
        for (const LedgerPart part : ledger.parts()) {
            const Ledger::Entry& entry = ledger[part];
            QByteArrayList cells{csvText(run->label),
                                 run->summary->completeness.isComplete() ? "true" : "false",
                                 csvText(ledgerPartKey(part)),
                                 csvNumber(entry.joules),
                                 csvNumber(ledger.percentOf(part)),
                                 csvNumber(deviceHours(ledger, part)),
                                 QByteArray::number(entry.count),
                                 csvText(namesWaitedFor(entry, run->run.get()).join(u"; "_s)),
                                 csvText(entry.after ? entry.after->line : QString()),
                                 {}};
            for (const Quantity quantity : further)
                cells << csvNumber(figureOfPart(quantity, entry, factors));
            text += cells.join(',') + '\n';
        }
    }
    for (const Warning& file : fleet.unread)
        text +=
            csvText(file.file) + ",false,,,,,,,," + csvText(file.message) + QByteArray(std::ssize(further), ',') + '\n';
    return text;
}

} // namespace hws
