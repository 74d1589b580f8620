#include "core/readers/clustercockpit/job_devices.h"

#include "core/readers/hws/vocabulary.h"
#include "core/readers/rows/local_time.h"
#include "core/readers/units.h"

#include <QRegularExpression>

#include <cmath>
#include <map>

namespace hws {
namespace {

/// Sites choose their own names, so a metric in watts is told by the words in it.
DeviceKind kindOfMetric(const JobSeries& series)
{
    static const QRegularExpression gpu(u"^(acc|nv|gpu|rocm)_"_s);
    static const QRegularExpression memory(u"mem|dram"_s);
    static const QRegularExpression cpu(u"cpu|rapl|pkg|package|socket|core"_s);
    static const QRegularExpression node(u"node|total|ipmi|system|^power$"_s);
    if (series.scope == u"accelerator" || series.metric.contains(gpu))
        return DeviceKind::Gpu;
    if (!unitScale(series.unit, u"W"))
        return DeviceKind::Cpu;
    if (series.metric.contains(memory))
        return DeviceKind::Memory;
    if (series.metric.contains(cpu))
        return DeviceKind::Cpu;
    return series.metric.contains(node) ? DeviceKind::Node : DeviceKind::Other;
}

/// Each metric is shown for the node, which is the sum or the mean of the finer scopes; but accelerators one by one.
void keepOneScope(std::vector<JobSeries>& all)
{
    const QStringList preferred{u"accelerator"_s, u"node"_s, u"socket"_s, u"memoryDomain"_s, u"core"_s, u"hwthread"_s};
    const auto rank = [&](const JobSeries& series) { return size_t(preferred.indexOf(series.scope)); };
    std::map<QString, size_t> best;
    for (const JobSeries& series : all)
        best[series.metric] = std::min(best.try_emplace(series.metric, rank(series)).first->second, rank(series));
    std::erase_if(all, [&](const JobSeries& series) { return rank(series) != best[series.metric]; });
}

Series seriesOf(JobSeries recorded, bool isMeter)
{
    static const std::map<QString, QString> common{{u"clock"_s, u"clock.clock_frequency"_s},
                                                   {u"nv_sm_clock"_s, u"clock.sm_clock_frequency"_s},
                                                   {u"cpu_user"_s, u"general.compute_utilization"_s},
                                                   {u"acc_utilization"_s, u"general.compute_utilization"_s},
                                                   {u"nv_mem_util"_s, u"general.memory_utilization"_s},
                                                   {u"ipc"_s, u"general.instructions_per_cycle"_s},
                                                   {u"mem_used"_s, u"memory.memory_used"_s},
                                                   {u"acc_mem_used"_s, u"memory.memory_used"_s},
                                                   {u"mem_bw"_s, u"memory.bandwidth"_s},
                                                   {u"nv_temp"_s, u"temperature.temperature"_s}};
    const auto known = common.find(recorded.metric);
    QString name = known != common.end() ? known->second : u"general."_s + recorded.metric;
    if (isMeter)
        name = u"power.power_usage"_s;
    // Archives state "GB/s" for the memory in use.
    if (name == u"memory.memory_used" && recorded.unit.endsWith(u"/s"))
        recorded.unit.chop(2);
    return {.group = name.section(u'.', 0, 0),
            .metric = name.section(u'.', 1),
            .unit = recorded.unit,
            .values = std::move(recorded.values),
            .recordedName = recorded.metric};
}

class JobDevices
{
public:
    explicit JobDevices(bool sharesNodes)
        : m_sharesNodes(sharesNodes)
    {
    }

    void add(JobSeries recorded)
    {
        static const QRegularExpression notDrawn(u"limit|cap|core"_s);
        const DeviceKind kind = kindOfMetric(recorded);
        const bool isDrawn = unitScale(recorded.unit, u"W") && !recorded.metric.contains(notDrawn);
        const bool isMeter = isDrawn && (!m_sharesNodes || kind == DeviceKind::Gpu);
        if (isDrawn && !isMeter && !m_sharedMeters.contains(recorded.metric))
            m_sharedMeters << recorded.metric;
        const bool isFine = recorded.scope != u"node";
        // Ids are not always distinct, so the parts of a host are numbered as they come.
        const int part = isFine ? m_partCounts[{recorded.metric, recorded.host}]++ : -1;
        Sampler* sampler = &deviceFor(recorded, kind, part, {});
        if (isMeter && sampler->findSeries(u"power", u"power_usage")) {
            sampler = &deviceFor(recorded, kind, part, recorded.metric);
            m_unsettled << recorded.metric;
        }
        if (isMeter)
            sampler->hardware.domain = recorded.metric;
        if (isMeter && kind == DeviceKind::Node)
            m_nodeDomain = recorded.metric;
        if (isMeter && kind == DeviceKind::Other)
            m_unsettled << recorded.metric;
        if (isMeter && !m_meters.contains(recorded.metric))
            m_meters << recorded.metric;
        Series series = seriesOf(std::move(recorded), isMeter);
        if (sampler->findSeries(series.group, series.metric))
            series.metric = series.recordedName;
        sampler->series.push_back(std::move(series));
    }

    void moveInto(Run& run, std::optional<qint64> originNs)
    {
        if (!m_sharedMeters.isEmpty())
            run.notes << u"Other jobs may have run on its nodes, so the energy leaves out %1."_s.arg(
                listText(m_sharedMeters));
        const bool isUnsettled = !m_unsettled.isEmpty() && m_meters.size() > 1;
        if (isUnsettled)
            run.warnings.push_back(
                {WarningKind::UnknownColumns, 0,
                 u"nothing says which of %1 contain which, so the run has no total; choose with --device"_s.arg(
                     listText(m_meters))});
        for (auto& [sampler, step] : m_devices) {
            finishTimes(sampler, step, originNs);
            if (!sampler.findSeries(u"power", u"power_usage") && !m_meters.isEmpty())
                sampler.hardware.share = Hardware::Share::Detail;
            else if (isUnsettled && (sampler.hardware.kind == DeviceKind::Other ||
                                     sampler.device.name.endsWith(sampler.hardware.domain)))
                sampler.hardware.share = Hardware::Share::Unsettled;
            sampler.hardware.partOf = sampler.hardware.kind == DeviceKind::Node ? QString() : m_nodeDomain;
            declareMeaning(sampler, run.warnings);
            if (!sampler.times.empty())
                run.samplers.push_back(std::move(sampler));
        }
        std::ranges::stable_sort(run.samplers, naturalLess, &Sampler::host);
        expectAllAlike(run.samplers, Witness::SameLog);
    }

private:
    Sampler& deviceFor(const JobSeries& recorded, DeviceKind kind, int part, const QString& ownName)
    {
        static const std::map<DeviceKind, QString> words{
            {DeviceKind::Gpu, u"gpu"_s}, {DeviceKind::Memory, u"dram"_s}, {DeviceKind::Node, u"node"_s}};
        QString word = part >= 0 ? recorded.scope : QString();
        if (words.contains(kind))
            word = words.at(kind);
        word += part >= 0 ? QString::number(part) : QString();
        QString name = QStringList{recorded.host, word, kind == DeviceKind::Other ? recorded.metric : ownName}
                           .join(u' ')
                           .simplified();
        // A sampler has one time axis.
        if (const auto known = m_places.find(name);
            known != m_places.end() && m_devices[known->second].second != recorded.step)
            name += u" every %1 s"_s.arg(recorded.step);
        const auto [place, isNew] = m_places.try_emplace(name, m_devices.size());
        if (isNew)
            m_devices.emplace_back(
                Sampler{.device = DeviceKey{.name = name},
                        .hardware = Hardware{.kind = kind, .index = part >= 0 ? std::optional(part) : std::nullopt},
                        .host = recorded.host},
                recorded.step);
        return m_devices[place->second].first;
    }

    /// A device begins with its first sample, as one does that has a log of its own.
    static void finishTimes(Sampler& sampler, double step, std::optional<qint64> originNs)
    {
        const auto isSample = [](double value) { return !std::isnan(value); };
        size_t first = std::numeric_limits<size_t>::max();
        size_t end = 0;
        for (const Series& series : sampler.series) {
            first = std::min(first, size_t(std::ranges::find_if(series.values, isSample) - series.values.begin()));
            end = std::max(end, series.values.size());
        }
        for (Series& series : sampler.series) {
            Values values = series.values.decoded();
            values.resize(end, std::nan(""));
            series.values = Column(std::span(values).subspan(first));
        }
        Values times(end - std::min(first, end));
        std::ranges::generate(times, [&] { return double(first++) * step; });
        sampler.times = std::move(times);
        sampler.originNs = originNs;
        sampler.timeBase = {originNs ? TimeBase::Kind::Utc : TimeBase::Kind::Relative, step};
        if (originNs)
            sampler.facts.push_back({{}, u"start_time"_s, stampText(double(*originNs) / 1000)});
        sampler.facts.push_back({{}, u"sampling_interval"_s, exactNumber(step), u"s"_s});
    }

    bool m_sharesNodes;
    std::vector<std::pair<Sampler, double>> m_devices;
    std::map<QString, size_t> m_places;
    std::map<std::pair<QString, QString>, int> m_partCounts;
    QStringList m_meters;
    QStringList m_sharedMeters;
    QStringList m_unsettled;
    QString m_nodeDomain;
};

} // namespace

void addJobDevices(Run& run, std::vector<JobSeries> all, std::optional<qint64> originNs, bool sharesNodes)
{
    keepOneScope(all);
    JobDevices devices(sharesNodes);
    for (JobSeries& series : all)
        devices.add(std::move(series));
    devices.moveInto(run, originNs);
}

} // namespace hws
