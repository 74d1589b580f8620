#include "core/model/metrics.h"

#include <array>
#include <span>

namespace hws {
namespace {

struct MetricName {
    MetricRole role;
    QStringView group;
    QStringView metric;
};

// Within a role, the first that a sampler has is taken.
constexpr std::array metricNames{
    MetricName{MetricRole::Power, u"power", u"power_usage"},
    MetricName{MetricRole::Power, u"power", u"power"},
    MetricName{MetricRole::Energy, u"power", u"power_total_energy_consumed"},
    MetricName{MetricRole::Energy, u"power", u"power_total_energy_consumption"},
    MetricName{MetricRole::Energy, u"power", u"energy"},
    MetricName{MetricRole::Clock, u"clock", u"clock_frequency"},
    MetricName{MetricRole::Clock, u"clock", u"sm_clock_frequency"},
    MetricName{MetricRole::Utilisation, u"general", u"compute_utilization"},
    MetricName{MetricRole::ThrottleMask, u"clock", u"throttle_reason"},
};

struct FactName {
    FactRole role;
    QStringView name;
};

constexpr std::array factNames{
    FactName{FactRole::Model, u"name"},
    FactName{FactRole::PowerLimit, u"power_enforced_limit"},
    FactName{FactRole::PowerLimit, u"power_management_limit"},
    FactName{FactRole::SamplingInterval, u"sampling_interval"},
    FactName{FactRole::StartTime, u"start_time"},
};

// The name of each bit, the lowest first.
constexpr std::array<QStringView, 9> nvidiaReasons{
    u"idle",          u"application clocks", u"power cap",        u"hardware slowdown",
    u"sync boost",    u"software thermal",   u"hardware thermal", u"power brake",
    u"display clocks"};
constexpr std::array<QStringView, 7> intelReasons{u"average power", u"burst power",    u"current",       u"thermal",
                                                  u"power supply",  u"software range", u"hardware range"};

std::span<const QStringView> reasonNames(DeviceKind kind)
{
    if (kind == DeviceKind::NvidiaGpu)
        return nvidiaReasons;
    if (kind == DeviceKind::IntelGpu)
        return intelReasons;
    return {};
}

} // namespace

const Series* findSeries(const Sampler& sampler, MetricRole role)
{
    for (const MetricName& name : metricNames) {
        const Series* series = name.role == role ? sampler.findSeries(name.group, name.metric) : nullptr;
        if (series && series->isState() == (role == MetricRole::ThrottleMask))
            return series;
    }
    return nullptr;
}

bool hasRole(const QString& group, const QString& metric, MetricRole role)
{
    return std::ranges::any_of(metricNames, [&](const MetricName& name) {
        return name.role == role && name.metric == metric && name.group == group;
    });
}

bool isConsumedPower(const Series& series)
{
    return series.kind == Series::Kind::Number && unitScale(series.unit, u"W") && !series.metric.contains(u"_cap") &&
           !series.metric.contains(u"limit");
}

const Fact* findFact(const Sampler& sampler, FactRole role)
{
    for (const FactName& name : factNames) {
        if (const Fact* fact = name.role == role ? findFact(sampler.facts, name.name) : nullptr)
            return fact;
    }
    return nullptr;
}

DeviceKind deviceKind(const QString& deviceName)
{
    if (deviceName.startsWith(u"cpu_"))
        return DeviceKind::Cpu;
    if (deviceName.startsWith(u"gpu_nvidia"))
        return DeviceKind::NvidiaGpu;
    if (deviceName.startsWith(u"gpu_amd"))
        return DeviceKind::AmdGpu;
    if (deviceName.startsWith(u"gpu_intel"))
        return DeviceKind::IntelGpu;
    return deviceName.startsWith(u"cray_pm_counters") ? DeviceKind::CrayNode : DeviceKind::Other;
}

bool isFixedList(const QString& metric)
{
    return metric.startsWith(u"available_") || metric == u"flags";
}

QString correctedUnit(DeviceKind kind, const QString& metric, const QString& recordedUnit)
{
    if (recordedUnit == u"string" && (metric.endsWith(u"_memory_free") || metric.endsWith(u"_memory_used")))
        return u"B"_s;
    if (kind == DeviceKind::AmdGpu && metric == u"fan_speed_percentage" && recordedUnit == u"percentage")
        return u"fraction"_s;
    if (recordedUnit == u"J (cumulative)" || recordedUnit == u"W (instantaneous)")
        return recordedUnit.first(1);
    return recordedUnit;
}

bool isMeasuringUnit(const QString& unit)
{
    constexpr std::array<QStringView, 6> typeWords{u"", u"string", u"int", u"float", u"bool", u"bitmask"};
    return std::ranges::find(typeWords, unit) == typeWords.end() && !unit.contains(u';');
}

std::optional<double> unitScale(const QString& unit, QStringView baseUnit)
{
    constexpr std::array<std::pair<QStringView, double>, 8> prefixes{
        {{u"", 1}, {u"m", 1e-3}, {u"u", 1e-6}, {u"µ", 1e-6}, {u"μ", 1e-6}, {u"n", 1e-9}, {u"k", 1e3}, {u"M", 1e6}}};
    if (baseUnit == u"s" && (unit == u"min" || unit == u"h"))
        return unit == u"h" ? 3600 : 60;
    const bool isWattHours = baseUnit == u"J" && unit.endsWith(u"Wh");
    const QStringView suffix = isWattHours ? u"Wh" : baseUnit;
    for (const auto& [prefix, scale] : prefixes) {
        if (unit.size() == prefix.size() + suffix.size() && unit.startsWith(prefix) && unit.endsWith(suffix))
            return isWattHours ? 3600 * scale : scale;
    }
    return std::nullopt;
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

QString throttleReasonText(DeviceKind kind, quint64 mask)
{
    QStringList reasons;
    quint64 bit = 1;
    for (const QStringView name : reasonNames(kind)) {
        if ((mask & bit) != 0)
            reasons.append(name.toString());
        mask &= ~bit;
        bit <<= 1U;
    }
    if (mask != 0)
        reasons.append(u"0x"_s + QString::number(mask, 16));
    return reasons.isEmpty() ? u"none"_s : reasons.join(u" + "_s);
}

quint64 slowdownBits(DeviceKind kind, quint64 mask)
{
    constexpr quint64 nvidiaIdleOrSet = 0x1U | 0x2U | 0x100U;
    constexpr quint64 intelSoftwareRange = 0x20;
    if (kind == DeviceKind::NvidiaGpu)
        return mask & ~nvidiaIdleOrSet;
    return kind == DeviceKind::IntelGpu ? mask & ~intelSoftwareRange : mask;
}

} // namespace hws
