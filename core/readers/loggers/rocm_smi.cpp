#include "core/readers/loggers/amd.h"
#include "core/readers/loggers/formats.h"
#include "core/readers/text_scan.h"

#include <array>

// rocm-smi --csv, called in a loop

namespace hws {
namespace {

constexpr auto rocmColumns = [] {
    using enum ColumnName::Kind;
    return std::to_array<ColumnName>({
        {u"average graphics package power", u"power.average_socket_power", u"W"},
        {u"current socket graphics package power", u"power.current_socket_power", u"W"},
        {u"max graphics package power", u"power.power_management_limit", u"W", Setting},
        {u"accumulated energy", u"power.power_total_energy_consumed", u"uJ"},
        {u"gpu use", u"general.compute_utilization", u"%"},
        {u"gpu memory use", u"general.memory_utilization", u"%"},
        {u"gpu memory read/write activity", u"general.memory_utilization", u"%"},
        {u"card series", u"general.name"},
        {u"temperature (sensor edge)", u"temperature.temperature", u"°C"},
        {u"temperature (sensor junction)", u"temperature.hotspot_temperature", u"°C"},
        {u"temperature (sensor memory)", u"temperature.memory_temperature", u"°C"},
        {u"sclk clock speed:", u"clock.clock_frequency", u"MHz"},
        {u"mclk clock speed:", u"clock.memory_clock_frequency", u"MHz"},
        {u"vram total used memory", u"memory.memory_used", u"B"},
        {u"vram total memory", u"memory.memory_total", u"B", Setting},
    });
}();

bool isRocmHeader(std::string_view line)
{
    constexpr auto parts = std::to_array<std::string_view>(
        {"graphics package power (w)", "gpu use (%)", "temperature (sensor ", "vram total "});
    return hasCell(line, "device") && separatorOf(line) != 0 &&
           std::ranges::any_of(parts, [&](std::string_view part) { return scan::contains(line, part); });
}

/// The first die of an MI250 reports the power of both.
bool isSecondDie(const RowTable& table, const RowGroup& group)
{
    for (size_t field = 0; field < table.fields.size(); ++field) {
        if (table.text(group, field).contains(u"Secondary die"))
            return true;
    }
    return false;
}

std::vector<Run> describeRocm(LogRun& log)
{
    log.placeInTime();
    RowTable& table = log.table();
    std::vector<Sampler> gpus;
    for (size_t group = 0; group < table.groups.size(); ++group) {
        // The row "system" holds the driver's version.
        if (table.keys(table.groups[group]).contains(u"system"))
            continue;
        Sampler gpu = newGpu(log, group, u"AMD"_s, table.number(table.groups[group], {u"device"}));
        if (isSecondDie(table, table.groups[group]))
            gpu.hardware.share = Hardware::Share::Detail;
        log.addColumns(gpu, group, rocmColumns);
        gpus.push_back(std::move(gpu));
    }
    addAmdGpus(log, std::move(gpus));
    return log.takeRuns();
}

} // namespace

const LogFormat rocmSmiFormat{
    u"amd-smi",
    u"rocm-smi",
    {.isHeader = isRocmHeader, .assignUses = [](Header& header) { useFieldsAs(header, Field::Use::Key, {u"device"}); }},
    describeRocm};

} // namespace hws
