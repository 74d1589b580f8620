#include "core/readers/loggers/formats.h"
#include "core/readers/loggers/nvidia.h"
#include "core/readers/text_scan.h"

#include <array>

// nvidia-smi dmon

namespace hws {
namespace {

constexpr auto dmonColumns = std::to_array<ColumnName>({
    {u"pwr", u"power.power_usage", u"W"},
    {u"temp", u"temperature.temperature", u"°C"},
    {u"gtemp", u"temperature.temperature", u"°C"},
    {u"mtemp", u"temperature.memory_temperature", u"°C"},
    {u"sm", u"general.compute_utilization", u"%"},
    {u"mem", u"general.memory_utilization", u"%"},
    {u"enc", u"general.utilization_encoder", u"%"},
    {u"dec", u"general.utilization_decoder", u"%"},
    {u"jpg", u"general.utilization_jpeg", u"%"},
    {u"ofa", u"general.utilization_ofa", u"%"},
    {u"pclk", u"clock.clock_frequency", u"MHz"},
    {u"mclk", u"clock.memory_clock_frequency", u"MHz"},
    {u"pviol", u"clock.power_violation", u"%"},
    {u"tviol", u"clock.thermal_violation"},
    {u"fb", u"memory.memory_used", u"MiB"},
    {u"bar1", u"memory.bar1_used", u"MiB"},
    {u"ccpm", u"memory.protected_memory_used", u"MiB"},
    {u"rxpci", u"memory.pcie_receive_rate", u"MB/s"},
    {u"txpci", u"memory.pcie_send_rate", u"MB/s"},
});

constexpr auto violationColumns = std::to_array<std::pair<QStringView, quint64>>(
    {{u"clock.power_violation", 0x4}, {u"clock.thermal_violation", 0x20}});

/// `nvidia-smi pmon` starts alike, but has a row for each process.
bool isDmonHeader(std::string_view line)
{
    const auto isColumn = [&](const ColumnName& name) { return hasCell(line, name.column.toString().toStdString()); };
    return scan::contains(line, "#") && hasCell(line, "gpu") && !hasCell(line, "pid") &&
           (headerNames(line).starts_with("gpu") || headerNames(line).starts_with("date") ||
            headerNames(line).starts_with("time")) &&
           std::ranges::count_if(dmonColumns, isColumn) >= 2;
}

std::vector<Run> describeDmon(LogRun& log)
{
    log.placeInTime();
    for (size_t group = 0; group < log.table().groups.size(); ++group) {
        Sampler gpu = newGpu(log, group, u"NVIDIA"_s, log.table().number(log.table().groups[group], {u"gpu"}));
        log.addColumns(gpu, group, dmonColumns);
        makeThrottleMask(gpu, violationColumns);
        log.add(std::move(gpu));
    }
    return log.takeRuns();
}

} // namespace

const LogFormat nvidiaDmonFormat{u"nvidia-dmon",
                                 u"nvidia-smi dmon",
                                 {.isHeader = isDmonHeader,
                                  .assignUses = [](Header& header) { useFieldsAs(header, Field::Use::Key, {u"gpu"}); },
                                  .separator = blankSeparator,
                                  .hasRowsAboveHeader = true},
                                 describeDmon};

} // namespace hws
