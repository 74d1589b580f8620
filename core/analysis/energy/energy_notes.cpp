#include "core/analysis/energy/energy_notes.h"

#include "core/model/device_name.h"

#include <map>

namespace hws {
namespace {

bool repeatsDevicesAcrossRanks(const Run& run, const RunSummary& summary)
{
    std::map<std::pair<QString, QString>, int> firstRanks;
    for (size_t index = 0; index < run.samplers.size(); ++index) {
        const Sampler& sampler = run.samplers[index];
        const SamplerSummary& figures = summary.samplers[index];
        if (sampler.device.rank && figures.isCounted && figures.energy &&
            firstRanks.try_emplace({sampler.host, sampler.device.name}, *sampler.device.rank).first->second !=
                *sampler.device.rank)
            return true;
    }
    return false;
}

QStringList sensorNotes(const Run& run, const RunSummary& summary)
{
    std::optional<double> window;
    bool hasSensor = false;
    for (size_t index = 0; index < run.samplers.size(); ++index) {
        const PowerSensor& sensor = run.samplers[index].sensor;
        const SamplerSummary& figures = summary.samplers[index];
        if (!sensor.mayLag || !figures.isCounted || !figures.energy)
            continue;
        hasSensor = true;
        if (figures.energyMethod == EnergyCurve::Method::PowerIntegral)
            window = std::max(window, sensor.window);
    }
    QStringList notes;
    if (hasSensor)
        notes
            << u"Most NVIDIA cards read within 5% of an external meter. That error cancels between runs on the same card."_s;
    if (window)
        notes << u"Each power reading is a mean over %1. Phases and ranges are corrected for that lag."_s.arg(
            quantityText(window, u"s"_s));
    if (summary.isTooShort)
        notes << u"The range is too short to trust, since the sensor's readings lag behind the power."_s;
    return notes;
}

} // namespace

QStringList energyNotes(const Run& run, const RunSummary& summary)
{
    QStringList notes;
    QStringList withoutEnergy;
    QStringList estimates;
    bool hasPause = false;
    qint64 duplicates = 0;
    for (size_t index = 0; index < run.samplers.size(); ++index) {
        const Sampler& sampler = run.samplers[index];
        const SamplerSummary& figures = summary.samplers[index];
        duplicates += sampler.isDuplicate ? 1 : 0;
        if (figures.isCounted && !figures.energy)
            withoutEnergy.append(deviceName(sampler));
        if (!figures.isCounted || !figures.energy)
            continue;
        hasPause |= !sampler.resumptions.empty() && !sampler.pausesAreHoles;
        const Series* source = sampler.findSeries(
            figures.energyMethod == EnergyCurve::Method::Counter ? SeriesRole::Energy : SeriesRole::Power);
        if (source && !source->estimateNote.isEmpty() && !estimates.contains(source->estimateNote))
            estimates.append(source->estimateNote);
    }
    if (summary.energy && !withoutEnergy.isEmpty())
        notes.append(u"The energy leaves out %1, for which none was recorded."_s.arg(listText(withoutEnergy)));
    notes += estimates;
    if (hasPause)
        notes.append(
            u"Sampling was paused, and the energy includes the pause. A device's own mean power leaves it out."_s);
    if (duplicates > 0)
        notes.append(u"Each device is counted once a node, which leaves out %1."_s.arg(
            countText(duplicates, u"repeated recording"_s)));
    if (repeatsDevicesAcrossRanks(run, summary))
        notes.append(
            u"Device names repeat across ranks, and each was counted. If ranks shared a node, give --ranks-per-node to count each device once."_s);
    return notes + sensorNotes(run, summary);
}

} // namespace hws
