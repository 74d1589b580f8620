#include "core/readers/prometheus/devices.h"

#include <QHash>
#include <QSet>

#include <map>

namespace hws::prometheus {
namespace {

/// Empty once it was given two different texts.
void noteSoleText(QHash<QString, QString>& texts, const QString& key, const QString& text)
{
    const auto known = texts.find(key);
    if (known == texts.end())
        texts.insert(key, text);
    else if (*known != text)
        known->clear();
}

QString addressOf(const Labels& labels)
{
    const QString instance = labels.value({u"exported_instance", u"instance"});
    const qsizetype colon = instance.lastIndexOf(u':');
    return colon > 0 && instance.mid(colon + 1).toUInt() > 0 ? instance.left(colon) : instance;
}

QString statedHost(const Labels& labels)
{
    return labels.value({u"Hostname", u"hostname", u"node_name", u"node"});
}

QString indexOf(const Labels& labels)
{
    return labels.value({u"gpu", u"ordinal", u"minor_number", u"index", u"package"});
}

/// Jobstats gives a MIG slice a UUID of its own.
QString uuidOf(const Labels& labels)
{
    const QString uuid = labels.value({u"UUID", u"uuid", u"gpu_uuid"});
    return uuid.startsWith(u"MIG-") ? QString() : uuid;
}

/// Exporters name one thing in different ways, and a series that has two of its names connects them.
class DeviceNames
{
public:
    explicit DeviceNames(const std::vector<RecordedSeries>& all)
    {
        for (const RecordedSeries& series : all) {
            if (const QString host = statedHost(series.labels); !host.isEmpty())
                noteSoleText(m_hosts, addressOf(series.labels), host);
            if (const QString cluster = series.labels.value({u"cluster"}); !cluster.isEmpty())
                m_clusters.insert(cluster);
            if (metricOf(series).exporter != Exporter::Unknown)
                continue;
            for (const auto& [name, text] : series.labels.pairs)
                noteSoleText(m_commonLabels, name, text);
        }
        m_hosts.remove({});
        for (const RecordedSeries& series : all) {
            if (const QString uuid = uuidOf(series.labels); !uuid.isEmpty())
                noteSoleText(m_uuids, placeOf(series.labels), uuid);
        }
    }

    QString hostOf(const Labels& labels) const
    {
        QString host = statedHost(labels);
        if (host.isEmpty())
            host = m_hosts.value(addressOf(labels));
        if (host.isEmpty())
            host = addressOf(labels);
        return m_clusters.size() > 1 ? labels.value({u"cluster"}) + u'/' + host : host;
    }

    QString keyOf(const RecordedSeries& series, const Metric& metric) const
    {
        const Labels& labels = series.labels;
        if (metric.kind == DeviceKind::Other)
            return labelKeyOf(series);
        if (metric.kind != DeviceKind::Gpu)
            return placeOf(labels) + u'\n' + labels.value({u"path"}) + u'\n' + labels.value({u"zone"});
        const QString uuid = uuidOf(labels).isEmpty() ? m_uuids.value(placeOf(labels)) : uuidOf(labels);
        return uuid.isEmpty() ? placeOf(labels) : uuid;
    }

    /// What tells unknown series apart.
    QString ownLabels(const Labels& labels) const
    {
        QStringList own;
        for (const auto& [name, text] : labels.pairs) {
            if (m_commonLabels.value(name).isEmpty() && name != u"instance")
                own << name + u'=' + text;
        }
        return own.join(u' ');
    }

private:
    QString placeOf(const Labels& labels) const { return hostOf(labels) + u'\n' + indexOf(labels); }

    QHash<QString, QString> m_hosts;
    QHash<QString, QString> m_uuids;
    QHash<QString, QString> m_commonLabels;
    QSet<QString> m_clusters;
};

Sampler describeDevice(const Labels& labels, const Metric& metric, const DeviceNames& names)
{
    static const std::map<DeviceKind, std::pair<QString, QString>> words{
        {DeviceKind::Gpu, std::pair(u"gpu"_s, u"GPUs"_s)},
        {DeviceKind::Cpu, std::pair(u"cpu"_s, u"CPU packages"_s)},
        {DeviceKind::Memory, std::pair(u"dram"_s, u"DRAM"_s)},
        {DeviceKind::Node, std::pair(u"node"_s, u"node meters"_s)}};
    Sampler sampler{.host = names.hostOf(labels), .pausesAreHoles = true, .isFromLog = true};
    if (metric.kind == DeviceKind::Other) {
        sampler.device.name = (sampler.host + u' ' + names.ownLabels(labels)).trimmed();
        if (sampler.device.name.isEmpty())
            sampler.device.name = u"series"_s;
        sampler.hardware.share = Hardware::Share::Detail;
        return sampler;
    }
    const auto& [word, domain] = words.at(metric.kind);
    sampler.device.name = (sampler.host + u' ' + word + indexOf(labels)).trimmed();
    sampler.hardware = {.kind = metric.kind, .serial = uuidOf(labels), .domain = domain};
    bool isNumber = false;
    if (const int index = indexOf(labels).toInt(&isNumber); isNumber)
        sampler.hardware.index = index;
    if (metric.exporter <= Exporter::Jobstats)
        sampler.hardware.vendor = u"NVIDIA"_s;
    if (const QString model = labels.value({u"modelName", u"gpu_name", u"name"}); !model.isEmpty())
        sampler.facts.push_back({u"general"_s, u"name"_s, model});
    return sampler;
}

/// Exporters number and group processors differently, so a node takes all that are of one kind from one of them.
void keepOneExporter(std::vector<Device>& devices)
{
    std::map<std::pair<QString, DeviceKind>, Exporter> best;
    const auto bestFor = [&](const Device& device) -> Exporter& {
        const Sampler& own = device.description;
        return best.try_emplace(std::pair(own.host, own.hardware.kind), device.exporter).first->second;
    };
    for (const Device& device : devices)
        bestFor(device) = std::min(bestFor(device), device.exporter);
    for (Device& device : devices) {
        if (Hardware& hardware = device.description.hardware;
            hardware.kind != DeviceKind::Gpu && device.exporter != bestFor(device))
            hardware.share = Hardware::Share::Detail;
    }
}

Exporter bestExporterOf(const Device& device)
{
    std::pair best(true, Exporter::Unknown);
    for (const RecordedSeries& series : device.series) {
        const Metric& metric = metricOf(series);
        best = std::min(best, std::pair(!metric.isMeter(), metric.exporter));
    }
    return best.second;
}

} // namespace

std::vector<Device> devicesOf(std::vector<RecordedSeries> all)
{
    const DeviceNames names(all);
    std::vector<Device> devices;
    std::map<std::tuple<DeviceKind, Exporter, QString>, size_t> places;
    for (RecordedSeries& series : all) {
        const Metric& metric = metricOf(series);
        const Exporter apart = metric.kind == DeviceKind::Gpu ? Exporter::Unknown : metric.exporter;
        const auto [place, isNew] =
            places.try_emplace(std::tuple(metric.kind, apart, names.keyOf(series, metric)), devices.size());
        if (isNew)
            devices.push_back({describeDevice(series.labels, metric, names)});
        devices[place->second].series.push_back(std::move(series));
    }
    for (Device& device : devices)
        device.exporter = bestExporterOf(device);
    keepOneExporter(devices);
    std::ranges::stable_sort(devices, naturalLess,
                             [](const Device& device) -> const QString& { return device.description.device.name; });
    return devices;
}

QString labelKeyOf(const RecordedSeries& series)
{
    const QStringView part = partLabelOf(series);
    QString key;
    for (const auto& [name, text] : series.labels.pairs) {
        if (name != part && (part != u"source_id" || name != u"source_name"))
            key.append(name).append(u'\n').append(text).append(u'\n');
    }
    return key;
}

} // namespace hws::prometheus
