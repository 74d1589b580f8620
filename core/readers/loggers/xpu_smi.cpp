#include "core/readers/loggers/formats.h"
#include "core/readers/text_scan.h"

#include <array>

// xpu-smi dump

namespace hws {
namespace {

constexpr auto xpuColumns = std::to_array<ColumnName>({
    {u"gpu power", u"power.power_usage", u"W"},
    {u"gpu energy consumed", u"power.power_total_energy_consumed", u"J"},
    {u"gpu utilization", u"general.compute_utilization", u"%"},
    {u"gpu memory bandwidth utilization", u"general.memory_utilization", u"%"},
    {u"gpu frequency", u"clock.clock_frequency", u"MHz"},
    {u"gpu core temperature (celsius degree)", u"temperature.temperature", u"°C"},
    {u"gpu memory temperature (celsius degree)", u"temperature.memory_temperature", u"°C"},
    {u"gpu memory used", u"memory.memory_used", u"MiB"},
});

bool isXpuHeader(std::string_view line)
{
    return hasCell(line, "timestamp") && hasCell(line, "deviceid") &&
           (scan::contains(line, "gpu ") || scan::contains(line, " engine "));
}

std::vector<Run> describeXpu(LogRun& log)
{
    log.placeInTime();
    RowTable& table = log.table();
    for (size_t group = 0; group < table.groups.size(); ++group) {
        Sampler gpu = newGpu(log, group, u"Intel"_s, table.number(table.groups[group], {u"deviceid"}));
        if (const std::optional<int> tile = table.number(table.groups[group], {u"tileid"})) {
            gpu.device.name += u"_tile%1"_s.arg(*tile);
            gpu.hardware.partOf = std::exchange(gpu.hardware.domain, u"GPU tiles"_s);
        }
        log.addColumns(gpu, group, xpuColumns);
        log.add(std::move(gpu));
    }
    return log.takeRuns();
}

} // namespace

const LogFormat xpuSmiFormat{
    u"xpu-smi",
    u"xpu-smi",
    {.isHeader = isXpuHeader,
     .assignUses = [](Header& header) { useFieldsAs(header, Field::Use::Key, {u"deviceid", u"tileid"}); }},
    describeXpu};

} // namespace hws
