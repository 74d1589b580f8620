#include "core/readers/loggers/amd.h"

#include <map>

namespace hws {
namespace {

bool isAmdMeter(const Series& series)
{
    return series.name() == powerMetric || series.name() == energyMetric;
}

bool reportsConsumption(const Sampler& gpu)
{
    return std::ranges::any_of(gpu.series,
                               [](const Series& series) { return isAmdMeter(series) && series.isEverPositive(); });
}

/// For a GPU that reports nothing. rocm-smi knows a second die by this, while a failed read gives "N/A".
bool hasCounterAtZero(const Sampler& gpu)
{
    return std::ranges::any_of(gpu.series, [](const Series& series) { return series.name() == energyMetric; });
}

/// The numbers of the GPUs fall into packages of one size, in each of which exactly one reports. Sensors do not fail in
/// such a pattern; but one package is no pattern, and takes the counter as evidence.
bool areSilentOnesPartsOfPackages(const std::vector<Sampler*>& gpus)
{
    const auto packages =
        size_t(std::ranges::count_if(gpus, [](const Sampler* gpu) { return reportsConsumption(*gpu); }));
    if (packages == 0 || gpus.size() % packages != 0)
        return false;
    std::map<size_t, int> reportersByPackage;
    for (size_t place = 0; place < gpus.size(); ++place) {
        const bool reports = reportsConsumption(*gpus[place]);
        if (!reports && packages == 1 && !hasCounterAtZero(*gpus[place]))
            return false;
        const auto number = size_t(gpus[place]->hardware.index.value_or(int(place)));
        reportersByPackage[number / (gpus.size() / packages)] += reports ? 1 : 0;
    }
    return std::ranges::all_of(reportersByPackage, [](const auto& package) { return package.second == 1; });
}

} // namespace

void addAmdGpus(LogRun& log, std::vector<Sampler> gpus)
{
    std::vector<Sampler*> counted;
    for (Sampler& gpu : gpus) {
        standIn(gpu, powerMetric, {u"power.current_socket_power", u"power.average_socket_power"});
        standIn(gpu, u"temperature.temperature", {u"temperature.hotspot_temperature"});
        if (!gpu.hardware.isDetail())
            counted.push_back(&gpu);
    }
    const bool hasPackages = areSilentOnesPartsOfPackages(counted);
    QStringList parts;
    for (Sampler& gpu : gpus) {
        if (!reportsConsumption(gpu) && (hasPackages || gpu.hardware.isDetail())) {
            gpu.hardware.share = Hardware::Share::Detail;
            std::erase_if(gpu.series, isAmdMeter);
            parts << gpu.device.name;
        }
        log.add(std::move(gpu));
    }
    if (!parts.isEmpty())
        log.table().notes << u"The power of %1 is contained in that of another die or partition of the same GPU."_s.arg(
            listText(parts));
}

} // namespace hws
