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
    // Since version 2.0. Its power is that of the card, while its counter may leave out the card's memory.
    {u"power.draw", u"power.power_usage", u"W", ColumnName::Kind::Mean},
    {u"power.draw.gpu", u"power.core_power", u"W", ColumnName::Kind::Mean},
    {u"energy.consumed", u"power.core_energy", u"J"},
    {u"power.limit", u"power.power_management_limit", u"W", ColumnName::Kind::Setting},
    {u"utilization.gpu", u"general.compute_utilization", u"%"},
    {u"memory.bandwidth.utilization", u"general.memory_utilization", u"%"},
    {u"clocks.current.graphics", u"clock.clock_frequency", u"MHz"},
    {u"temperature.gpu", u"temperature.temperature", u"°C"},
    {u"temperature.memory", u"temperature.memory_temperature", u"°C"},
    {u"memory.used", u"memory.memory_used", u"MiB"},
    {u"memory.free", u"memory.memory_free", u"MiB"},
    {u"memory.total", u"memory.memory_total", u"MiB", ColumnName::Kind::Setting},
});

bool isXpuHeader(std::string_view line)
{
    constexpr auto parts = std::to_array<std::string_view>(
        {"gpu ", " engine ", " power.", " energy.", " utilization.", " clocks.", " temperature.", " memory."});
    return hasCell(line, "timestamp") && hasCell(line, "deviceid") &&
           std::ranges::any_of(parts, [&](std::string_view part) { return scan::contains(line, part); });
}

/// Where the card's power is missing, the counter of version 2.0 is all there is.
void fallBackOnCoreEnergy(Sampler& gpu)
{
    const Series* power = findNamedSeries(gpu, powerMetric);
    if ((power && power->isEverPositive()) || !findNamedSeries(gpu, u"power.core_energy"))
        return;
    std::erase_if(gpu.series, [](const Series& series) { return series.name() == powerMetric; });
    standIn(gpu, energyMetric, {u"power.core_energy"});
    gpu.hardware.domain = u"GPU chips"_s;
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
        fallBackOnCoreEnergy(gpu);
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
