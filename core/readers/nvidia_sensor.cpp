#include "core/readers/nvidia_sensor.h"

#include <QRegularExpression>

#include <array>
#include <cmath>

namespace hws {
namespace {

/// In seconds, as measured by Yang, Adamek and Armour (arXiv 2312.02741). Blackwell was not, and follows nvml.h.
struct Generation {
    QRegularExpression names;
    double drawWindow = 0;
    double instantWindow = 0;
    double period = 0.1;
    /// Under some drivers, power.draw is the instant reading.
    bool dependsOnDriver = false;
};

constexpr double shortestInstantWindow = 0.025;

const Generation* generationOf(const Sampler& gpu)
{
    const auto names = [](const QString& words) {
        return QRegularExpression(uR"(\b(%1)\b)"_s.arg(words), QRegularExpression::CaseInsensitiveOption);
    };
    static const std::array<Generation, 6> generations{
        // GA100
        Generation{names(uR"(A100X?|A800|A30X?|PG50[69])"_s), 0.025, 0.025},
        // Hopper and Blackwell
        Generation{names(uR"(G?H[128]00|H20|G?B[123]00|GB10|RTX 50[5-9]0|Blackwell)"_s), 1, 0.025},
        // Ada, and the rest of Ampere
        Generation{names(uR"(RTX [34]0[5-9]0|RTX A\d+|A2|A10G?|A16|A40|L[24]0?S?|Ada)"_s), 1, 0.1, 0.1, true},
        // Turing
        Generation{names(uR"(T4G?|T\d{3,4}|RTX 20[6-8]0|GTX 16\d0|Quadro RTX|TITAN RTX)"_s), 0.1, 0.1},
        // Volta and Pascal
        Generation{names(uR"(G?[VP]100S?|P40?|P\d{3,4}|GTX 10\d0|TITAN (V|Xp)|Pascal)"_s), 0.01, 0.01, 0.02},
        // Maxwell and Kepler
        Generation{names(uR"([KM]\d{1,4}[mcs]?|K20Xm|GTX [679]\d0)"_s), 0.1, 0.1},
    };
    const Fact* model = findFact(gpu.facts, FactRole::Model);
    const auto* found = std::ranges::find_if(
        generations, [&](const Generation& each) { return model && model->value.contains(each.names); });
    return found == generations.end() ? nullptr : found;
}

/// Whether two columns show one sensor. They are read a few milliseconds apart, so even then they differ in some rows.
/// Nothing where the other column is missing or never changes.
std::optional<bool> isSameSensor(const Sampler& gpu, const Series& draw, QStringView otherMetric)
{
    constexpr double updatePeriod = 0.1;
    constexpr double longestDelay = 0.025;
    const Series* other = gpu.findSeries(u"power", otherMetric);
    if (!other || other->isState())
        return std::nullopt;
    const Column::Window others(other->values);
    double joulesApart = 0;
    double wattsMoved = 0;
    double lastTime = 0;
    forEachSample(gpu.times, draw.values, 0, gpu.times.size(), [&](size_t sample, double time, double watts) {
        if (sample > 0 && !std::isnan(others[sample - 1] + others[sample] + watts)) {
            wattsMoved += std::abs(others[sample - 1] - others[sample]);
            joulesApart += std::abs(watts - others[sample]) * std::min(time - lastTime, updatePeriod);
        }
        lastTime = time;
    });
    return wattsMoved > 0 ? std::optional(joulesApart / wattsMoved < longestDelay) : std::nullopt;
}

/// The mean of a second takes that second to reach a new level, so a rise that is done in a third of it rules it out.
bool risesTooFastForMean(const Sampler& gpu, const Series& draw)
{
    constexpr double quickRise = 0.35;
    constexpr double lastingFor = 1.5;
    const Range watts = draw.values.extremes().value_or(Range());
    if (watts.high < 2 * watts.low)
        return false;
    const Values times = gpu.times.decoded();
    const Values readings = draw.values.decoded();
    for (size_t from = 0, to = 0; to < times.size(); ++to) {
        while (times[to] - times[from] > quickRise)
            ++from;
        if (!(readings[to] - readings[from] > 0.7 * watts.span()))
            continue;
        const auto later = size_t(std::ranges::lower_bound(times, times[to] + lastingFor) - times.begin());
        if (later < times.size() && readings[later] - readings[from] > 0.7 * watts.span())
            return true;
    }
    return false;
}

bool hasDriver530(const Sampler& gpu)
{
    const auto driver = std::ranges::find(gpu.facts, u"driver_version"_s, &Fact::name);
    return driver != gpu.facts.end() && driver->value.startsWith(u"530.");
}

std::optional<double> windowOf(const Sampler& gpu, const Series& power, const Generation* generation)
{
    const double instantWindow = generation ? generation->instantWindow : shortestInstantWindow;
    if (power.recordedName.contains(u"inst", Qt::CaseInsensitive))
        return instantWindow;
    if (power.recordedName.contains(u"average", Qt::CaseInsensitive))
        return PowerSensor::longWindow;
    if (const std::optional<bool> isInstant = isSameSensor(gpu, power, u"instant_power"))
        return *isInstant ? instantWindow : PowerSensor::longWindow;
    if (const std::optional<bool> isAverage = isSameSensor(gpu, power, u"average_power"))
        return *isAverage ? PowerSensor::longWindow : instantWindow;
    if (!generation)
        return std::nullopt;
    if (generation->dependsOnDriver && (hasDriver530(gpu) || risesTooFastForMean(gpu, power)))
        return instantWindow;
    return generation->drawWindow;
}

} // namespace

void declareNvidiaSensor(Sampler& sampler)
{
    const Series* power = sampler.findSeries(SeriesRole::Power);
    if (!power || sampler.hardware.vendor != u"NVIDIA" || sampler.hardware.kind != DeviceKind::Gpu)
        return;
    const Generation* generation = generationOf(sampler);
    sampler.sensor.mayLag = true;
    sampler.sensor.window = windowOf(sampler, *power, generation);
    if (generation)
        sampler.sensor.period = generation->period;
}

} // namespace hws
