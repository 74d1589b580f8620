#include "core/readers/loggers/amd.h"
#include "core/readers/loggers/formats.h"

#include <array>

// amd-smi metric --csv, and amd-smi monitor --csv

namespace hws {
namespace {

constexpr auto amdColumns = [] {
    using enum ColumnName::Kind;
    return std::to_array<ColumnName>({
        {u"socket_power", u"power.power_usage", u"W"},
        {u"power_usage", u"power.power_usage", u"W"},
        {u"current_socket_power", u"power.current_socket_power", u"W"},
        {u"average_socket_power", u"power.average_socket_power", u"W"},
        {u"total_energy_consumption", u"power.power_total_energy_consumed", u"J"},
        {u"max_power", u"power.power_management_limit", u"W", Setting},
        {u"power_limit", u"power.power_management_limit", u"W", Setting},
        {u"gfx_voltage", u"power.gfx_voltage", u"mV"},
        {u"soc_voltage", u"power.soc_voltage", u"mV"},
        {u"mem_voltage", u"power.memory_voltage", u"mV"},
        {u"gfx_activity", u"general.compute_utilization", u"%"},
        {u"gfx", u"general.compute_utilization", u"%"},
        {u"umc_activity", u"general.memory_utilization", u"%"},
        {u"mm_activity", u"general.multimedia_utilization", u"%"},
        {u"gfx_clock", u"clock.clock_frequency", u"MHz"},
        {u"gfx_clk", u"clock.clock_frequency", u"MHz"},
        {u"gfx_0_clk", u"clock.clock_frequency", u"MHz"},
        {u"gfx_#_clk", u"clock.chiplet_#_clock_frequency", u"MHz"},
        {u"mem_clock", u"clock.memory_clock_frequency", u"MHz"},
        {u"mem_0_clk", u"clock.memory_clock_frequency", u"MHz"},
        {u"hotspot", u"temperature.hotspot_temperature", u"°C"},
        {u"hotspot_temperature", u"temperature.hotspot_temperature", u"°C"},
        {u"edge", u"temperature.temperature", u"°C"},
        {u"mem", u"temperature.memory_temperature", u"°C"},
        {u"memory_temperature", u"temperature.memory_temperature", u"°C"},
        {u"used_vram", u"memory.memory_used", u"MiB"},
        {u"vram_used", u"memory.memory_used", u"MiB"},
        {u"free_vram", u"memory.memory_free", u"MiB"},
        {u"vram_free", u"memory.memory_free", u"MiB"},
        {u"total_vram", u"memory.memory_total", u"MiB", Setting},
        {u"vram_total", u"memory.memory_total", u"MiB", Setting},
    });
}();

bool isAmdHeader(std::string_view line)
{
    const auto has = [&](std::string_view name) { return hasCell(line, name); };
    // A script of one's own may say "power_usage" too, and mean milliwatts.
    return has("gpu") && separatorOf(line) != 0 &&
           (has("socket_power") || has("gfx_activity") || has("current_socket_power") || has("average_socket_power") ||
            (has("power_usage") && (has("hotspot_temperature") || has("gfx") || has("max_power") || has("xcp"))));
}

void assignAmdUses(Header& header)
{
    const bool isSideBySide =
        std::ranges::count_if(header.fields, [](const Field& field) { return field.is(u"gpu"); }) > 1;
    const bool isMonitor = std::ranges::any_of(header.fields, [](const Field& field) { return field.is(u"gfx"); });
    useFieldsAs(header, isSideBySide ? Field::Use::Value : Field::Use::Key, {u"gpu", u"xcp"});
    for (Field& field : header.fields) {
        field.name = isMonitor && field.is(u"mem") ? u"umc_activity"_s : field.name;
        field.unit = field.unit.isEmpty() && field.name.endsWith(u"_clk") ? u"MHz"_s : field.unit;
    }
}

ColumnMeaning amdMeaning(const Field& field)
{
    ColumnMeaning meaning = meaningOf(field, amdColumns);
    if (field.is(u"gpu") || field.name.endsWith(u"_min_clk") || field.name.endsWith(u"_max_clk"))
        meaning.kind = ColumnName::Kind::Setting;
    return meaning;
}

/// `monitor` gives the memory in GiB unless it is asked for it, and then adds vram_free. Older versions give MiB either
/// way, which the size of the total shows.
void settleMemoryUnit(RowTable& table)
{
    constexpr double fewestMebibytes = 512;
    const std::optional<size_t> total = table.find(u"vram_total");
    if (!total || table.find(u"vram_free") || std::ranges::any_of(table.groups, [&](const RowGroup& group) {
            return group.columns[*total][0] >= fewestMebibytes;
        }))
        return;
    for (Field& field : table.fields) {
        if (field.unit.isEmpty() && (field.is(u"vram_used") || field.is(u"vram_total")))
            field.unit = u"GiB"_s;
    }
}

/// A loop has pasted one GPU after the other, each from its column "gpu" on.
std::vector<Sampler> gpusSideBySide(LogRun& log, const std::vector<size_t>& firstFields)
{
    RowTable& table = log.table();
    std::vector<Sampler> gpus;
    for (size_t place = 0; place < firstFields.size(); ++place) {
        const int index = numberAtEnd(table.text(table.groups.front(), firstFields[place])).value_or(int(place));
        Sampler& gpu = gpus.emplace_back(log.newSampler(0, u"gpu%1"_s.arg(index), gpuHardware(u"AMD"_s, index)));
        const size_t end = place + 1 < firstFields.size() ? firstFields[place + 1] : table.fields.size();
        for (size_t field = firstFields[place]; field < end; ++field)
            log.addColumn(gpu, 0, field, amdMeaning(table.fields[field]));
    }
    return gpus;
}

std::vector<Sampler> gpusOfGroups(LogRun& log)
{
    RowTable& table = log.table();
    std::vector<Sampler> gpus;
    for (size_t group = 0; group < table.groups.size(); ++group) {
        Sampler& gpu = gpus.emplace_back(newGpu(log, group, u"AMD"_s, table.number(table.groups[group], {u"gpu"})));
        // A further partition of a GPU repeats the power of the whole, or has none.
        if (const int partition = table.number(table.groups[group], {u"xcp"}).value_or(0); partition > 0) {
            gpu.device.name += u"_xcp%1"_s.arg(partition);
            gpu.hardware.share = Hardware::Share::Detail;
        }
        log.addColumns(gpu, group, amdMeaning);
    }
    return gpus;
}

std::vector<Run> describeAmd(LogRun& log)
{
    log.placeInTime();
    RowTable& table = log.table();
    settleMemoryUnit(table);
    std::vector<size_t> gpuFields;
    for (size_t field = 0; field < table.fields.size(); ++field) {
        if (table.fields[field].is(u"gpu"))
            gpuFields.push_back(field);
    }
    addAmdGpus(log, gpuFields.size() > 1 ? gpusSideBySide(log, gpuFields) : gpusOfGroups(log));
    return log.takeRuns();
}

} // namespace

const LogFormat amdSmiFormat{
    u"amd-smi", u"amd-smi", {.isHeader = isAmdHeader, .assignUses = assignAmdUses}, describeAmd};

} // namespace hws
