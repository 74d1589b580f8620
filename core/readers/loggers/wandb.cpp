#include "core/readers/loggers/formats.h"
#include "core/readers/loggers/json_records.h"
#include "core/readers/text_scan.h"

#include <QRegularExpression>

#include <array>
#include <set>

// The system metrics of Weights & Biases: wandb-events.jsonl, or run.history(stream="events") as JSON or CSV

namespace hws {
namespace {

constexpr auto wandbColumns = std::to_array<ColumnName>({
    {u"powerwatts", powerMetric, u"W"},
    {u"gpu", u"general.compute_utilization", u"%"},
    {u"memory", u"general.memory_utilization", u"%"},
    {u"temp", u"temperature.temperature", u"°C"},
    {u"powerpercent", u"power.share_of_limit", u"%"},
    {u"enforcedpowerlimitwatts", u"power.power_enforced_limit", u"W", ColumnName::Kind::Setting},
    {u"memoryallocated", u"memory.memory_allocated", u"%"},
    {u"memoryallocatedbytes", u"memory.memory_used", u"B"},
    {u"smclock", u"clock.sm_clock_frequency", u"MHz"},
    {u"graphicsclock", u"clock.clock_frequency", u"MHz"},
    {u"memoryclock", u"clock.memory_clock_frequency", u"MHz"},
});

bool isWandbHeader(std::string_view line)
{
    return (scan::contains(line, "system.") || scan::contains(line, "system/")) && hasCell(line, "_timestamp") &&
           !scan::contains(line, "{");
}

void assignWandbUses(Header& header)
{
    useFieldsAs(header, Field::Use::Skipped, {u"_wandb", u"_runtime", u"column 1"});
}

struct WandbDevice {
    /// By the last part of their names.
    std::map<QString, size_t> fields;
    bool isOfProcess = false;
};

/// The label of the process that wrote it, where several share a run, and the GPU's number; -1 for the rest.
using WandbKey = std::pair<QString, int>;

std::map<WandbKey, WandbDevice> wandbDevices(const RowTable& table)
{
    static const QRegularExpression ofGpu(uR"(^system[./]gpu\.(process\.)?(\d{1,4})\.(\w+)(?:/l:(.+))?$)"_s,
                                          QRegularExpression::CaseInsensitiveOption);
    std::map<WandbKey, WandbDevice> devices;
    for (size_t field = 0; field < table.fields.size(); ++field) {
        if (table.fields[field].use != Field::Use::Value)
            continue;
        const QRegularExpressionMatch match = ofGpu.match(table.fields[field].name);
        if (!match.hasMatch()) {
            devices[{QString(), -1}].fields.emplace(table.fields[field].name, field);
            continue;
        }
        // The "process" values repeat those of each whole GPU that the process uses.
        WandbDevice& gpu = devices[{match.captured(4), match.captured(2).toInt()}];
        const bool isOfProcess = match.capturedLength(1) > 0;
        gpu.isOfProcess |= isOfProcess;
        if (!isOfProcess || !gpu.fields.contains(match.captured(3)))
            gpu.fields[match.captured(3)] = field;
    }
    return devices;
}

/// Newer versions write a row for each source of readings.
RowGroup rowsOfWandbDevice(const RowGroup& all, const WandbDevice& device)
{
    std::vector<size_t> rows;
    for (size_t row = 0; row < all.size(); ++row) {
        if (std::ranges::any_of(device.fields,
                                [&](const auto& each) { return !Words::isMissing(all.columns[each.second][row]); }))
            rows.push_back(row);
    }
    RowGroup group{.line = all.line, .stamps = all.stamps.picked(rows)};
    group.columns.resize(all.columns.size());
    for (CellColumn& column : group.columns)
        column.padTo(rows.size());
    for (const auto& [name, field] : device.fields)
        group.columns[field] = all.columns[field].picked(rows);
    return group;
}

void remarkOnWandbGpus(LogRun& log, const std::vector<std::pair<WandbKey, WandbDevice>>& devices)
{
    QStringList used;
    qsizetype withPower = 0;
    std::set<QString> writers;
    for (const auto& [key, device] : devices) {
        if (key.second < 0)
            continue;
        writers.insert(key.first);
        withPower += std::ranges::count_if(device.fields, [](const auto& each) {
            return each.first.compare(u"powerWatts", Qt::CaseInsensitive) == 0;
        });
        if (device.isOfProcess)
            used << u"gpu%1"_s.arg(key.second);
    }
    if (withPower == 0)
        log.warn(WarningKind::UnknownColumns,
                 u"it has no GPU's powerWatts, so the energy is unknown; name another column with --power-column"_s);
    else if (writers.size() > 1)
        log.table().doubt(Quantity::Energy, {WarningKind::RepeatedDevice, 0,
                                             u"several processes logged GPUs, and those on one node repeat each other; "
                                             u"name the columns to add with --power-column"_s});
    else if (!used.isEmpty() && used.size() < withPower)
        log.table().notes << u"All GPUs of the node count, though the logging process used only %1; "
                             u"--device keeps some."_s.arg(listText(used));
}

std::vector<Run> describeWandb(LogRun& log)
{
    constexpr size_t mostDevices = 257;
    RowTable& table = log.table();
    if (log.options().namesMeters() || table.groups.size() > 1)
        return plainTableFormat.describe(log);
    const std::map<WandbKey, WandbDevice> named = wandbDevices(table);
    if (named.size() > mostDevices)
        throw Error(u"it names over %1 GPUs; keep those of one job"_s.arg(mostDevices - 1));
    const RowGroup all = std::move(table.groups.front());
    table.groups.clear();
    std::vector<std::pair<WandbKey, WandbDevice>> devices;
    for (const auto& [key, device] : named) {
        if (RowGroup rows = rowsOfWandbDevice(all, device); rows.size() > 0) {
            table.groups.push_back(std::move(rows));
            devices.emplace_back(key, device);
        }
    }
    if (devices.empty())
        throw Error(u"it holds no readings; check that the run logged its system metrics"_s);
    log.placeInTime();
    remarkOnWandbGpus(log, devices);
    // The GPUs come first, as they do in other logs.
    for (const bool ofGpus : {true, false}) {
        for (size_t group = 0; group < devices.size(); ++group) {
            const auto& [key, device] = devices[group];
            if ((key.second >= 0) != ofGpus)
                continue;
            Sampler sampler = ofGpus ? newGpu(log, group, {}, key.second)
                                     : log.newSampler(group, u"system"_s, {.share = Hardware::Share::Detail}, true);
            sampler.host = key.first;
            for (const auto& [name, field] : device.fields) {
                const Field column{.heading = table.fields[field].heading, .name = name};
                log.addColumn(sampler, group, field, ofGpus ? meaningOf(column, wandbColumns) : ColumnMeaning(),
                              &column);
            }
            log.add(std::move(sampler));
        }
    }
    return log.takeRuns();
}

std::optional<Records> wandbRecords(std::string_view text, const LogOptions& /*options*/)
{
    return scan::contains(text, "\"_timestamp\"") ? jsonRecords(text) : std::nullopt;
}

constexpr RowLayout wandbLayout{.isHeader = isWandbHeader, .assignUses = assignWandbUses};

} // namespace

const LogFormat wandbFormat{
    .kind = u"wandb", .name = u"Weights & Biases", .layout = wandbLayout, .describe = describeWandb, .isOfJob = true};
const LogFormat wandbJsonFormat{
    .kind = u"wandb", .layout = wandbLayout, .describe = describeWandb, .records = wandbRecords, .isOfJob = true};

} // namespace hws
