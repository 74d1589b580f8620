#include "core/readers/loggers/formats.h"
#include "core/readers/loggers/nvidia.h"
#include "core/readers/text_scan.h"

#include <array>

// dcgmi dmon

namespace hws {
namespace {

// Its row of units is cut short, so they come from the tags.
constexpr auto dcgmColumns = [] {
    using enum ColumnName::Kind;
    return std::to_array<ColumnName>({
        {u"power", u"power.power_usage", u"W"},
        {u"powinst", u"power.instant_power", u"W"},
        {u"totec", u"power.power_total_energy_consumed", u"mJ"},
        {u"pmlmt", u"power.power_management_limit", u"W", Setting},
        {u"eplmt", u"power.power_enforced_limit", u"W", Setting},
        {u"tmptr", u"temperature.temperature", u"°C"},
        {u"mmtmp", u"temperature.memory_temperature", u"°C"},
        {u"fansp", u"temperature.fan_speed_percentage", u"%"},
        {u"smclk", u"clock.sm_clock_frequency", u"MHz"},
        {u"mmclk", u"clock.memory_clock_frequency", u"MHz"},
        {u"viclk", u"clock.video_clock_frequency", u"MHz"},
        {u"dvcctr", u"clock.throttle_reason"},
        {u"pstat", u"general.performance_level"},
        {u"gputl", u"general.compute_utilization", u"%"},
        {u"mcutl", u"general.memory_utilization", u"%"},
        {u"ecutl", u"general.utilization_encoder", u"%"},
        {u"dcutl", u"general.utilization_decoder", u"%"},
        {u"gract", u"general.graphics_engine_activity", u"ratio"},
        {u"smact", u"general.sm_activity", u"ratio"},
        {u"smocc", u"general.sm_occupancy", u"ratio"},
        {u"tenso", u"general.tensor_activity", u"ratio"},
        {u"drama", u"general.dram_activity", u"ratio"},
        {u"fp#a", u"general.fp#_activity", u"ratio"},
        {u"fbusd", u"memory.memory_used", u"MiB"},
        {u"fbfre", u"memory.memory_free", u"MiB"},
        {u"fbttl", u"memory.memory_total", u"MiB", Setting},
        {u"pcitx", u"memory.pcie_send_rate", u"B/s"},
        {u"pcirx", u"memory.pcie_receive_rate", u"B/s"},
        {u"nvltx", u"memory.nvlink_send_rate", u"B/s"},
        {u"nvlrx", u"memory.nvlink_receive_rate", u"B/s"},
    });
}();

bool isDcgmHeader(std::string_view line)
{
    return scan::contains(line, "#") && scan::contains(line, "entity") && headerNames(line).starts_with("entity ") &&
           separatorOf(headerNames(line)) != ',';
}

std::vector<Run> describeDcgm(LogRun& log)
{
    log.placeInTime();
    RowTable& table = log.table();
    for (size_t group = 0; group < table.groups.size(); ++group) {
        const QString entity = table.text(table.groups[group], table.find(u"entity").value_or(0)).toLower();
        const std::optional<int> id = table.number(table.groups[group], {u"id"});
        // A MIG instance repeats the power of its GPU.
        Sampler sampler = entity == u"gpu" ? newGpu(log, group, u"NVIDIA"_s, id)
                                           : log.newSampler(group, entity + QString::number(id.value_or(0)),
                                                            {.share = Hardware::Share::Detail}, true);
        log.addColumns(sampler, group, dcgmColumns);
        standIn(sampler, powerMetric, {u"power.instant_power"});
        standIn(sampler, u"general.compute_utilization", {u"general.graphics_engine_activity"});
        makeThrottleMask(sampler);
        log.add(std::move(sampler));
    }
    return log.takeRuns();
}

} // namespace

const LogFormat dcgmFormat{
    u"dcgm",
    u"dcgmi dmon",
    {.isHeader = isDcgmHeader,
     .assignUses = [](Header& header) { useFieldsAs(header, Field::Use::Key, {u"entity", u"id"}); },
     .separator = blankSeparator,
     .secondName = "ID",
     .hasRowsAboveHeader = true},
    describeDcgm};

} // namespace hws
