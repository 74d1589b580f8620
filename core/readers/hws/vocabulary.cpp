#include "core/readers/hws/vocabulary.h"

#include "core/readers/failed_reads.h"
#include "core/readers/nvidia_sensor.h"
#include "core/readers/units.h"

#include <array>

namespace hws {
namespace {

struct MetricName {
    QStringView group;
    QStringView metric;
    QStringView title;
    SeriesRole role = SeriesRole::None;
};

// Of the names for a device's power or energy, the first that it has is taken.
constexpr auto metricNames = std::to_array<MetricName>({
    {u"power", u"power_usage", u"Power", SeriesRole::Power},
    {u"power", u"power", u"Power", SeriesRole::Power},
    {u"power", u"power_total_energy_consumed", u"Energy counter", SeriesRole::Energy},
    {u"power", u"power_total_energy_consumption", u"Energy counter", SeriesRole::Energy},
    {u"power", u"energy", u"Energy counter", SeriesRole::Energy},
    {u"power", u"system_power_usage", u"Module power"},
    {u"power", u"dram_power", u"DRAM power"},
    {u"power", u"power_enforced_limit", u"Enforced power limit"},
    {u"power", u"power_management_limit", u"Power limit"},
    {u"clock", u"clock_frequency", u"Clock", SeriesRole::Clock},
    {u"clock", u"sm_clock_frequency", u"SM clock", SeriesRole::Clock},
    {u"clock", u"memory_clock_frequency", u"Memory clock"},
    {u"clock", u"average_non_idle_clock_frequency", u"Clock while busy"},
    {u"clock", u"throttle_reason", u"Throttle reasons", SeriesRole::ThrottleMask},
    {u"clock", u"throttle_reason_string", u"Throttle reasons, as text"},
    {u"general", u"compute_utilization", u"Utilisation", SeriesRole::Utilisation},
    {u"general", u"memory_utilization", u"Memory utilisation"},
    {u"general", u"performance_level", u"P-state"},
    {u"memory", u"memory_used", u"Memory used", SeriesRole::MemoryUsed},
    {u"memory", u"num_pcie_lanes", u"PCIe lanes"},
    {u"temperature", u"temperature", u"Temperature", SeriesRole::Temperature},
    {u"temperature", u"fan_speed_percentage", u"Fan speed"},
});

struct FactName {
    FactRole role;
    QStringView name;
};

constexpr auto factNames = std::to_array<FactName>({
    {FactRole::Model, u"name"},
    {FactRole::PowerLimit, u"power_enforced_limit"},
    {FactRole::PowerLimit, u"power_management_limit"},
    {FactRole::SamplingInterval, u"sampling_interval"},
    {FactRole::StartTime, u"start_time"},
});

const MetricName* findMetricName(QStringView group, QStringView metric)
{
    const auto found = std::ranges::find_if(
        metricNames, [&](const MetricName& name) { return name.metric == metric && name.group == group; });
    return found == metricNames.end() ? nullptr : &*found;
}

QStringView unitOfRole(SeriesRole role)
{
    switch (role) {
    case SeriesRole::Power:
        return u"W";
    case SeriesRole::Energy:
        return u"J";
    case SeriesRole::Clock:
        return u"MHz";
    case SeriesRole::Utilisation:
        return u"%";
    case SeriesRole::Temperature:
        return u"°C";
    case SeriesRole::MemoryUsed:
        return u"GiB";
    default:
        return {};
    }
}

/// "Core power" for "core_power".
QString titleFromName(QString metric)
{
    metric.replace(u'_', u' ');
    return metric.left(1).toUpper() + metric.mid(1);
}

/// A cap or a limit is a setting, though it is in watts.
bool drawsPower(const Series& series)
{
    return series.kind == Series::Kind::Number && series.unit == u"W" && !series.metric.contains(u"_cap") &&
           !series.metric.contains(u"limit");
}

void declareSeries(Series& series, const Sampler& sampler)
{
    convertToShownUnit(series);
    series.isUnitless = !isMeasuringUnit(series.unit);
    if (series.title.isEmpty() || findMetricName(series.group, series.metric))
        series.title = titleOfName(series.group, series.metric);
    if (drawsPower(series))
        series.role = SeriesRole::OverlappingPower;
    if (series.masks.empty())
        return;
    series.bits = throttleBits(sampler.hardware.vendor);
    series.states.clear();
    for (const quint64 mask : series.masks)
        series.states.append(series.bits.text(mask));
}

void assignRoles(Sampler& sampler, std::vector<Warning>& warnings)
{
    for (const MetricName& name : metricNames) {
        const auto series = std::ranges::find_if(
            sampler.series, [&](const Series& each) { return each.metric == name.metric && each.group == name.group; });
        const bool isForEnergy = name.role == SeriesRole::Power || name.role == SeriesRole::Energy;
        if (isForEnergy && series != sampler.series.end() && series->isState())
            warnings.push_back({WarningKind::NotANumber, sampler.line,
                                u"%1 of %2 holds text (%3) and no numbers, so it gives no energy"_s.arg(
                                    series->name(), sampler.device.labelWithRank(), listText(series->states, 3))});
        if (name.role == SeriesRole::None || series == sampler.series.end() ||
            series->isState() != (name.role == SeriesRole::ThrottleMask) ||
            (isForEnergy && sampler.findSeries(name.role)))
            continue;
        if (series->isState() || series->unit == unitOfRole(name.role) ||
            (isForEnergy ? series->unit.isEmpty() : series->isUnitless))
            series->role = name.role;
        else if (isForEnergy)
            warnings.push_back(
                {WarningKind::Unit, sampler.line,
                 u"%1: %2 is in \"%3\", which does not convert to %4; it is left out of the energy"_s.arg(
                     sampler.device.labelWithRank(), series->name(), series->unit, unitOfRole(name.role))});
    }
}

} // namespace

Hardware hwsHardware(const QString& deviceName)
{
    const QString crayDomain = u"Cray node counters"_s;
    if (deviceName.startsWith(u"cray_pm_counters"))
        return {.kind = DeviceKind::Node, .title = u"Node"_s, .domain = crayDomain};
    Hardware hardware{.partOf = crayDomain};
    if (deviceName.startsWith(u"cpu", Qt::CaseInsensitive))
        hardware.kind = DeviceKind::Cpu;
    if (deviceName.startsWith(u"gpu", Qt::CaseInsensitive))
        hardware.kind = DeviceKind::Gpu;
    for (const QString& vendor : {u"NVIDIA"_s, u"AMD"_s, u"Intel"_s}) {
        if (deviceName.startsWith(u"gpu_"_s + vendor, Qt::CaseInsensitive))
            hardware.vendor = vendor;
    }
    if (deviceName == u"cpu_device")
        hardware.title = u"CPU"_s;
    if (const QString number = deviceName.section(u'_', 3, 3);
        !hardware.vendor.isEmpty() && deviceName.section(u'_', 2, 2) == u"device" && !number.isEmpty())
        hardware.title = u"GPU "_s + number;
    return hardware;
}

EventRole eventRole(const QString& eventName)
{
    if (eventName == u"sampling_started")
        return EventRole::Started;
    if (eventName == u"sampling_paused")
        return EventRole::Paused;
    if (eventName == u"sampling_resumed")
        return EventRole::Resumed;
    return eventName == u"sampling_stopped" ? EventRole::Stopped : EventRole::User;
}

SeriesRole roleOfName(QStringView group, QStringView metric)
{
    const MetricName* name = findMetricName(group, metric);
    return name ? name->role : SeriesRole::None;
}

QString titleOfName(const QString& group, const QString& metric)
{
    const MetricName* name = findMetricName(group, metric);
    return name ? name->title.toString() : titleFromName(metric);
}

bool isMeasuringUnit(const QString& unit)
{
    constexpr std::array<QStringView, 6> typeWords{u"", u"string", u"int", u"float", u"bool", u"bitmask"};
    return std::ranges::find(typeWords, unit) == typeWords.end() && !unit.contains(u';');
}

MaskBits throttleBits(const QString& vendor)
{
    static const MaskBits nvidia{{u"idle"_s, u"application clocks"_s, u"power cap"_s, u"hardware slowdown"_s,
                                  u"sync boost"_s, u"software thermal"_s, u"hardware thermal"_s, u"power brake"_s,
                                  u"display clocks"_s, u"board limit"_s, u"reliability"_s},
                                 0x1U | 0x2U | 0x100U | 0x400U,
                                 0x4};
    static const MaskBits intel{{u"average power"_s, u"burst power"_s, u"current"_s, u"thermal"_s, u"power supply"_s,
                                 u"software range"_s, u"hardware range"_s},
                                0x20,
                                0x1U | 0x2U};
    if (vendor == u"AMD")
        return {};
    // No other vendor's masks are written under this name, so a device that names none has NVIDIA's.
    return vendor == u"Intel" ? intel : nvidia;
}

void declareMeaning(Sampler& sampler, std::vector<Warning>& warnings)
{
    for (Series& series : sampler.series)
        declareSeries(series, sampler);
    assignRoles(sampler, warnings);
    for (const FactName& name : factNames) {
        const auto fact = std::ranges::find(sampler.facts, name.name, &Fact::name);
        if (fact != sampler.facts.end() && !findFact(sampler.facts, name.role))
            fact->role = name.role;
    }
    dropFailedReads(sampler, warnings);
    declareNvidiaSensor(sampler);
}

} // namespace hws
