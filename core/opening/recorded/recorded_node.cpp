#include "core/opening/recorded/recorded_node.h"

#include "core/opening/one_clock.h"
#include "core/opening/sampler_cut.h"
#include "core/opening/wall_clock.h"

#include <cmath>

namespace hws {
namespace {

/// It has no end while a task has none.
Range stretchOfTasks(const std::vector<Task>& tasks, qint64 jobStart)
{
    constexpr double never = std::numeric_limits<double>::infinity();
    Range stretch{never, 0};
    for (const Task& task : tasks) {
        stretch.low = std::min(stretch.low, double(*task.start - jobStart) / 1e9);
        stretch.high = std::max({stretch.high, stretch.low, task.end ? double(*task.end - jobStart) / 1e9 : never});
    }
    return stretch;
}

void cutToJob(Sampler& sampler, Range stretch)
{
    const Range sampled = *sampler.sampledRange();
    cutSamples(sampler, stretch, true);
    sampler.expected.widen({stretch.low, std::isinf(stretch.high) ? sampled.high : stretch.high},
                           Witness::StatedDuration);
    sampler.expected.keepWithin(stretch);
    // The readings trail the power, so those of the stretch hold some energy from before it, and lack some of its end.
    const Series* power = sampler.findSeries(SeriesRole::Power);
    if (!sampler.sensor.mayLag || !power || power->values.empty())
        return;
    const double first = sampler.sensor.lag() * power->values.front();
    const double last = sampler.sensor.lag() * power->values.back();
    if (std::isfinite(first + last))
        sampler.sensor.pending = {first, last};
}

/// Tasks that see different sets of GPUs each run a logger, so a device may be in several logs.
class NodeDevices
{
public:
    explicit NodeDevices(Range stretch)
        : m_stretch(stretch)
    {
    }

    /// Returns whether the log has all that the task could use.
    bool add(const TaskLog& log, const std::vector<Sampler>& samplers)
    {
        if (!log.gpus) {
            for (const Sampler& sampler : samplers)
                offer(log.logger + sampler.device.label(), sampler);
            return !samplers.empty();
        }
        size_t found = 0;
        for (const Sampler& sampler : samplers) {
            const auto gpu = std::ranges::find(*log.gpus, sampler.hardware.index, &TaskGpu::index);
            if (gpu == log.gpus->end())
                continue;
            // Tiles and partitions follow the number of their GPU: "gpu0_tile1".
            offer(gpu->key + sampler.device.name.section(u'_', 1), sampler);
            ++found;
        }
        return found >= log.gpus->size();
    }

    const std::vector<const Sampler*>& all() const { return m_devices; }

private:
    void offer(const QString& key, const Sampler& sampler)
    {
        if (sampler.times.empty())
            return;
        const auto [place, isNew] = m_places.emplace(key, m_devices.size());
        if (isNew)
            m_devices.push_back(&sampler);
        else if (sampler.sampledRange()->overlap(m_stretch) >
                 m_devices[place->second]->sampledRange()->overlap(m_stretch))
            m_devices[place->second] = &sampler;
    }

    Range m_stretch;
    std::map<QString, size_t> m_places;
    std::vector<const Sampler*> m_devices;
};

} // namespace

void putOnClockOfJob(Run& log, qint64 start)
{
    for (Sampler& sampler : log.samplers) {
        // xpu-smi gives no date.
        if (const std::optional<double> seconds = std::exchange(sampler.timeBase.timeOfDay, std::nullopt))
            sampler.originNs = std::llround(nearestTimeOfDay(*seconds * 1e6, double(start) / 1e3, {})) * 1000;
    }
    if (!hasWallClock(log))
        throw Error(log.sources.front().path, 0, u"it has no time stamps, so --record has not written it"_s);
    moveOnWallClock(log, 0);
    shiftToOrigin(log, start);
}

std::vector<Sampler> devicesOfNode(const std::vector<Task>& tasks, const RecordedLogs& logs, qint64 jobStart,
                                   Completeness& completeness)
{
    const QString& host = tasks.front().host;
    const Range stretch = stretchOfTasks(tasks, jobStart);
    NodeDevices devices(stretch);
    for (const Task& task : tasks) {
        for (const TaskLog& log : task.logs) {
            const auto samplers = logs.find({log.logger, log.writer});
            if (samplers == logs.end() || !devices.add(log, samplers->second))
                completeness.doubtEnergy(u"the log of %1 on %2 is missing, or lacks a device"_s.arg(log.logger, host));
        }
    }
    std::vector<Sampler> samplers;
    std::map<QString, int> occurrences;
    for (const Sampler* device : devices.all()) {
        Sampler sampler = *device;
        cutToJob(sampler, stretch);
        sampler.device.occurrence = ++occurrences[sampler.device.name];
        if (!sampler.times.empty())
            samplers.push_back(std::move(sampler));
        else if (stretch.span() > 0 && !sampler.series.empty())
            completeness.doubtEnergy(u"%1 on %2 has no samples of the job's time"_s.arg(sampler.device.label(), host));
    }
    if (std::isinf(stretch.high))
        expectAllAlike(samplers, Witness::OtherFiles);
    return samplers;
}

} // namespace hws
