#include "core/readers/prometheus/exporters.h"

#include "core/readers/rows/log_run.h"

#include <array>

namespace hws::prometheus {
namespace {

constexpr auto knownMetrics = [] {
    using enum Exporter;
    using enum DeviceKind;
    constexpr UnitScale milli{1, 1000};
    constexpr UnitScale ratio{100, 1};
    constexpr QStringView utilisation = u"general.compute_utilization";
    return std::to_array<Metric>({
        {u"DCGM_FI_DEV_POWER_USAGE", Dcgm, Gpu, powerMetric, u"W"},
        {u"DCGM_FI_DEV_TOTAL_ENERGY_CONSUMPTION", Dcgm, Gpu, energyMetric, u"J", milli},
        {u"DCGM_FI_DEV_GPU_UTIL", Dcgm, Gpu, utilisation, u"%"},
        {u"DCGM_FI_PROF_GR_ENGINE_ACTIVE", Dcgm, Gpu, u"general.graphics_engine_activity", u"%", ratio},
        {u"DCGM_FI_DEV_MEM_COPY_UTIL", Dcgm, Gpu, u"general.memory_utilization", u"%"},
        {u"DCGM_FI_DEV_SM_CLOCK", Dcgm, Gpu, u"clock.sm_clock_frequency", u"MHz"},
        {u"DCGM_FI_DEV_MEM_CLOCK", Dcgm, Gpu, u"clock.memory_clock_frequency", u"MHz"},
        {u"DCGM_FI_DEV_GPU_TEMP", Dcgm, Gpu, u"temperature.temperature", u"°C"},
        {u"DCGM_FI_DEV_MEMORY_TEMP", Dcgm, Gpu, u"temperature.memory_temperature", u"°C"},
        {u"DCGM_FI_DEV_FB_USED", Dcgm, Gpu, u"memory.memory_used", u"MiB"},
        {u"DCGM_FI_DEV_FB_FREE", Dcgm, Gpu, u"memory.memory_free", u"MiB"},
        {u"nvidia_gpu_power_usage_milliwatts", Jobstats, Gpu, powerMetric, u"W", milli},
        {u"nvidia_gpu_duty_cycle", Jobstats, Gpu, utilisation, u"%"},
        {u"nvidia_gpu_memory_used_bytes", Jobstats, Gpu, u"memory.memory_used", u"B"},
        {u"nvidia_gpu_temperature_celsius", Jobstats, Gpu, u"temperature.temperature", u"°C"},
        {jobNumberName, Jobstats, Gpu},
        {u"node_rapl_package_joules_total", NodeExporter, Cpu, energyMetric, u"J"},
        {u"node_rapl_dram_joules_total", NodeExporter, Memory, energyMetric, u"J"},
        {u"ceems_rapl_package_joules_total", Ceems, Cpu, energyMetric, u"J"},
        {u"ceems_rapl_dram_joules_total", Ceems, Memory, energyMetric, u"J"},
        {u"ceems_ipmi_dcmi_current_watts", Ceems, Node, powerMetric, u"W"},
        {u"kepler_node_gpu_joules_total", Kepler, Gpu, energyMetric, u"J"},
        {u"kepler_node_gpu_watts", Kepler, Gpu, powerMetric, u"W"},
        {u"kepler_platform_watts", Kepler, Node, powerMetric, u"W"},
        {u"kepler_node_package_joules_total", OldKepler, Cpu, energyMetric, u"J"},
        {u"kepler_node_dram_joules_total", OldKepler, Memory, energyMetric, u"J"},
        {u"kepler_node_platform_joules_total", OldKepler, Node, energyMetric, u"J"},
    });
}();

constexpr Metric unknownMetric;
constexpr Metric otherDcgmMetric{{}, Exporter::Dcgm, DeviceKind::Gpu};
constexpr Metric keplerPackage{{}, Exporter::Kepler, DeviceKind::Cpu, energyMetric, u"J"};
constexpr Metric keplerMemory{{}, Exporter::Kepler, DeviceKind::Memory, energyMetric, u"J"};

/// By Prometheus's convention, a name ends in its unit.
QString unitInName(QString name)
{
    if (name.endsWith(u"_total"))
        name.chop(6);
    const QString word = name.section(u'_', -1);
    return name.contains(u'_') && word.size() > 3 && isKnownUnit(word) ? unitSymbol(word) : QString();
}

} // namespace

bool Metric::isPower() const
{
    return meaning == powerMetric;
}

bool Metric::isCounter() const
{
    return meaning == energyMetric;
}

const Metric& metricOf(const RecordedSeries& series)
{
    // A second interface to the same counters.
    if (series.labels.value({u"path"}).contains(u"mmio"))
        return unknownMetric;
    if (series.name == u"kepler_node_cpu_joules_total") {
        const QString zone = series.labels.value({u"zone"});
        if (zone.startsWith(u"package"))
            return keplerPackage;
        return zone == u"dram" ? keplerMemory : unknownMetric;
    }
    if (const auto* known = std::ranges::find(knownMetrics, QStringView(series.name), &Metric::name);
        known != knownMetrics.end())
        return *known;
    return series.name.startsWith(u"DCGM_FI_") ? otherDcgmMetric : unknownMetric;
}

QStringView partLabelOf(const RecordedSeries& series)
{
    if (!series.name.startsWith(u"kepler_") || !metricOf(series).isMeter())
        return {};
    return series.labels.value({u"source_type"}) == u"PowerSupply" ? QStringView(u"source_id") : QStringView(u"mode");
}

Series emptySeries(const Metric& metric, const QString& name)
{
    const QString meaning = metric.meaning.toString();
    if (!meaning.isEmpty())
        return {.group = meaning.section(u'.', 0, 0),
                .metric = meaning.section(u'.', 1),
                .unit = metric.unit.toString(),
                .recordedName = name};
    const QString shown = name.isEmpty() ? u"value"_s : name;
    return {.group = u"general"_s, .metric = shown, .unit = unitInName(name), .title = shown, .recordedName = name};
}

} // namespace hws::prometheus
