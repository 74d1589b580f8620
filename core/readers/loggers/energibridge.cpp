#include "core/readers/loggers/formats.h"
#include "core/readers/rows/counter_power.h"

#include <QRegularExpression>

#include <array>
#include <map>

// EnergiBridge

namespace hws {
namespace {

constexpr auto bridgeColumns = [] {
    using enum ColumnName::Kind;
    return std::to_array<ColumnName>({
        {u"package_energy", u"power.power_total_energy_consumed", u"J"},
        {u"cpu_energy", u"power.power_total_energy_consumed", u"J"},
        {u"dram_energy", u"power.power_total_energy_consumed", u"J"},
        {u"gpu#_energy", u"power.power_total_energy_consumed", u"mJ"},
        {u"system_power", u"power.power_usage", u"W"},
        {u"cpu_power", u"power.power_usage", u"W"},
        {u"gpu_power", u"power.power_usage", u"W"},
        {u"gpu#_power", u"power.power_usage", u"mW"},
        {u"pp0_energy", u"power.core_energy", u"J"},
        {u"pp1_energy", u"integrated_gpu.graphics_energy", u"J"},
        {u"gpu#_usage", u"general.compute_utilization", u"%"},
        {u"gpu#_temperature", u"temperature.temperature", u"°C"},
        {u"gpu#_memory_used", u"memory.memory_used", u"MiB"},
        {u"gpu#_memory_total", u"memory.memory_total", u"MiB", Setting},
        {u"cpu_usage_#", u"general.cpu#_utilization", u"%"},
        {u"cpu_frequency_#", u"clock.cpu#_clock_frequency", u"MHz"},
        {u"cpu_temp_#", u"temperature.cpu#_temperature", u"°C"},
        {u"used_memory", u"memory.memory_used", u"B"},
        {u"used_swap", u"memory.swap_memory_used", u"B"},
        {u"total_memory", u"memory.memory_total", u"B", Setting},
        {u"total_swap", u"memory.swap_memory_total", u"B", Setting},
    });
}();

bool isBridgeHeader(std::string_view line)
{
    return hasCell(line, "delta") && hasCell(line, "time") &&
           (hasCell(line, "cpu_usage_0") || hasCell(line, "used_memory") || hasCell(line, "package_energy") ||
            hasCell(line, "cpu_energy") || hasCell(line, "system_power"));
}

std::pair<QString, Hardware> deviceOfColumn(const Field& field)
{
    static const QRegularExpression gpu(uR"(^GPU(\d{0,3})_)"_s, QRegularExpression::CaseInsensitiveOption);
    const QString system = u"system power sensors"_s;
    if (const QRegularExpressionMatch match = gpu.match(field.name); match.hasMatch()) {
        Hardware hardware = gpuHardware({}, match.captured(1).toInt());
        hardware.partOf = system;
        return {u"gpu%1"_s.arg(*hardware.index), hardware};
    }
    if (field.is(u"system_power"))
        return {u"system"_s, Hardware{.kind = DeviceKind::Node, .domain = system}};
    // EnergiBridge reads the counters of a single package, however many the machine has.
    if (field.is(u"dram_energy"))
        return {u"dram"_s, Hardware{.kind = DeviceKind::Memory, .domain = u"DRAM"_s, .partOf = system}};
    return {u"cpu"_s, Hardware{.kind = DeviceKind::Cpu, .domain = u"one CPU package"_s, .partOf = system}};
}

void addMeanUsage(Sampler& cpu)
{
    Series mean{.group = u"general"_s,
                .metric = u"compute_utilization"_s,
                .unit = u"%"_s,
                .recordedName = u"mean of CPU_USAGE"_s};
    Values percents(cpu.times.size());
    const auto isUsage = [](const Series& series) {
        return series.recordedName.startsWith(u"CPU_USAGE_", Qt::CaseInsensitive) && !series.isState();
    };
    const auto count = double(std::ranges::count_if(cpu.series, isUsage));
    for (const Series& series : cpu.series) {
        for (size_t sample = 0; isUsage(series) && sample < percents.size(); ++sample)
            percents[sample] += series.values[sample] / count;
    }
    mean.values = std::move(percents);
    if (count > 0)
        cpu.series.push_back(std::move(mean));
}

std::vector<Run> describeBridge(LogRun& log)
{
    log.placeInTime();
    RowTable& table = log.table();
    std::map<QString, Sampler> devices;
    for (size_t index = 0; index < table.fields.size(); ++index) {
        const Field& field = table.fields[index];
        const CellColumn& column = table.groups.front().columns[index];
        const bool isRapl =
            field.name.endsWith(u"_energy", Qt::CaseInsensitive) && !field.name.startsWith(u"gpu", Qt::CaseInsensitive);
        // A domain that the processor lacks reads 0.
        if (column.isConstant() && column[0] == 0 && (field.is(u"dram_energy") || field.is(u"pp1_energy")))
            continue;
        auto [name, hardware] = deviceOfColumn(field);
        if (!devices.contains(name))
            devices.emplace(name, log.newSampler(0, name, std::move(hardware)));
        Sampler& device = devices[name];
        const size_t seriesBefore = device.series.size();
        log.addColumn(device, 0, index, meaningOf(field, bridgeColumns));
        if (isRapl && device.series.size() > seriesBefore && !device.series.back().isState())
            device.series.back().values = withPowerOfTwoWrapsMended(device.series.back().values);
    }
    for (auto& [name, device] : devices) {
        addMeanUsage(device);
        if (!device.series.empty())
            log.add(std::move(device));
    }
    return log.takeRuns();
}

} // namespace

const LogFormat energiBridgeFormat{
    u"energibridge",
    u"EnergiBridge",
    {.isHeader = isBridgeHeader,
     .assignUses = [](Header& header) { useFieldsAs(header, Field::Use::Skipped, {u"delta"}); }},
    describeBridge};

} // namespace hws
