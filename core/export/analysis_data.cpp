#include "core/export/analysis_data.h"

#include "core/workspace/output/csv.h"
#include "core/workspace/output/json_writer.h"

namespace hws {
namespace {

QString findingKindName(Finding::Kind kind)
{
    static const QStringList names{u"outlier"_s, u"cluster"_s, u"throttling"_s, u"scaling"_s};
    return names[int(kind)];
}

/// Each is known where all that a finding concerns have the same.
struct Culprit {
    std::optional<QString> run;
    std::optional<int> rank;
    std::optional<QString> device;
};

Culprit culpritOf(const Analysis& analysis, const Finding& finding)
{
    Culprit culprit;
    if (finding.runs.size() == 1)
        culprit.run = analysis.runs.value(finding.runs.front())->label;
    if (finding.devices.empty())
        return culprit;
    const DeviceKey& first = finding.devices.front();
    if (std::ranges::all_of(finding.devices, [&](const DeviceKey& device) { return device.rank == first.rank; }))
        culprit.rank = first.rank;
    if (std::ranges::all_of(finding.devices, [&](const DeviceKey& device) { return device.name == first.name; }))
        culprit.device = first.name;
    return culprit;
}

void writeCategoryValues(JsonWriter& json, const CategoryValues& values)
{
    json.beginObject();
    for (const auto& [name, value] : values)
        json.field(name, value);
    json.endObject();
}

void writeFinding(JsonWriter& json, const Analysis& analysis, const Finding& finding)
{
    const Culprit culprit = culpritOf(analysis, finding);
    json.beginObject().field("kind", findingKindName(finding.kind));
    json.field("run", culprit.run).field("rank", culprit.rank).field("device", culprit.device);
    json.field("quantity", finding.quantities.first()).field("message", finding.message);
    json.field("change_percent", finding.changePercent).field("quantities", finding.quantities);
    writeCategoryValues(json.key("where"), finding.where);
    if (finding.time)
        json.field("reason", finding.reason).field("start_s", finding.time->low).field("end_s", finding.time->high);
    json.key("runs").beginArray();
    for (const RunId run : finding.runs)
        json.value(analysis.runs.value(run)->label);
    json.endArray().key("devices").beginArray();
    for (const DeviceKey& device : finding.devices)
        json.beginObject().field("rank", device.rank).field("device", device.name).endObject();
    json.endArray().endObject();
}

void writeFit(JsonWriter& json, const Campaign& campaign, const Fit& fit)
{
    const bool isAmdahl = fit.model == Fit::Model::Amdahl;
    writeCategoryValues(json.beginObject().key("where"), fit.where);
    json.field("along", campaign.categories[fit.along].name).field("quantity", campaign.measures[fit.measure].name);
    json.field("model", isAmdahl ? u"amdahl"_s : u"polynomial"_s);
    json.field("serial_fraction", isAmdahl ? std::optional(fit.serialFraction()) : std::nullopt);
    json.field("r_squared", fit.rSquared).key("coefficients").beginArray();
    for (const double coefficient : fit.coefficients)
        json.value(coefficient);
    json.endArray();
    if (isAmdahl) {
        json.key("points").beginArray();
        for (const Fit::Point& point : fit.points) {
            json.beginObject().field("x", point.x).field("time_s", point.y);
            json.field("speedup", fit.speedUp(point.y)).field("efficiency", fit.efficiency(point)).endObject();
        }
        json.endArray();
    }
    json.endObject();
}

void writeCampaignRun(JsonWriter& json, const Campaign& campaign, size_t entry)
{
    json.beginObject().field("run", campaign.entries[entry].run->label);
    writeCategoryValues(json.key("where"), campaign.valuesApartFrom(entry, {}));
    json.key("quantities").beginObject();
    for (const std::vector<PeerMeasure>* measures : {&campaign.measures, &campaign.details}) {
        for (const PeerMeasure& measure : *measures)
            json.field(measure.name, measure.values[entry]);
    }
    json.endObject().endObject();
}

} // namespace

QByteArray analysisJson(const Analysis& analysis, bool withRuns)
{
    const Campaign& campaign = analysis.matrix.campaign;
    JsonWriter json;
    json.beginObject().field("format_version", dataFormatVersion).key("findings").beginArray();
    for (const Finding& finding : analysis.found.findings)
        writeFinding(json, analysis, finding);
    json.endArray().field("notes", analysis.found.notes).key("fits").beginArray();
    for (const Fit& fit : analysis.matrix.fits)
        writeFit(json, campaign, fit);
    json.endArray();
    if (withRuns) {
        json.key("runs").beginArray();
        for (size_t entry = 0; entry < campaign.entries.size(); ++entry)
            writeCampaignRun(json, campaign, entry);
        json.endArray();
    }
    return json.endObject().take();
}

QByteArray analysisCsv(const Analysis& analysis)
{
    QByteArray text = "kind,run,rank,device,quantity,change_percent,message\n";
    for (const Finding& finding : analysis.found.findings) {
        const Culprit culprit = culpritOf(analysis, finding);
        text += QByteArrayList{csvText(findingKindName(finding.kind)),
                               csvText(culprit.run.value_or(QString())),
                               csvNumber(culprit.rank),
                               csvText(culprit.device.value_or(QString())),
                               csvText(finding.quantities.first()),
                               csvNumber(finding.changePercent),
                               csvText(finding.message)}
                    .join(',') +
                '\n';
    }
    return text;
}

} // namespace hws
