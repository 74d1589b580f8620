#include "core/workspace/charts/catalog.h"

#include "core/workspace/charts/palette.h"
#include "core/workspace/device_names.h"
#include "core/workspace/device_pairing.h"

#include <QHash>

#include <numeric>

namespace hws {
namespace {

using MetricIndices = QHash<std::pair<QString, QString>, size_t>;

/// Kinds keep the order of the file. Recorded names would not do: hws names a GPU by its place on the bus.
std::vector<size_t> naturalDeviceOrder(const Workspace& workspace, const Catalog& catalog)
{
    std::map<std::pair<DeviceKind, bool>, size_t> placesOfKinds;
    std::vector<std::tuple<bool, std::optional<int>, size_t>> places;
    places.reserve(catalog.devices.size());
    for (const Catalog::Device& device : catalog.devices) {
        const auto& [run, sampler] = device.samplers.front();
        const Hardware& hardware = workspace.runs[run].run->samplers[sampler].hardware;
        const auto kind = placesOfKinds.try_emplace({hardware.kind, hardware.isDetail()}, placesOfKinds.size()).first;
        places.emplace_back(!device.key.rank, device.key.rank, kind->second);
    }
    std::vector<size_t> order(places.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, [&](size_t left, size_t right) {
        return places[left] == places[right] ? naturalLess(catalog.devices[left].name, catalog.devices[right].name)
                                             : places[left] < places[right];
    });
    return order;
}

void orderAndColorDevices(const Workspace& workspace, Catalog& catalog)
{
    std::vector<Catalog::Device> ordered;
    std::vector<size_t> newPlaces(catalog.devices.size());
    for (const size_t device : naturalDeviceOrder(workspace, catalog)) {
        newPlaces[device] = ordered.size();
        catalog.devices[device].color = seriesColor(static_cast<int>(ordered.size()));
        ordered.push_back(std::move(catalog.devices[device]));
    }
    catalog.devices = std::move(ordered);
    for (std::map<DeviceKey, size_t>& ofRun : catalog.devicesOfRuns) {
        for (auto& [key, device] : ofRun)
            device = newPlaces[device];
    }
}

MetricIndices collectMetrics(const Workspace& workspace, Catalog& catalog)
{
    MetricIndices indices;
    for (const OpenRun& open : workspace.runs) {
        for (const Sampler& sampler : open.run->samplers) {
            for (const Series& series : sampler.series)
                indices.insert({series.group, series.metric}, 0);
        }
    }
    auto names = indices.keys();
    std::ranges::sort(names);
    for (const auto& name : std::as_const(names)) {
        indices[name] = catalog.metrics.size();
        catalog.metrics.push_back({name.first, name.second});
    }
    return indices;
}

void addCharts(const Workspace& workspace, Catalog& catalog, const MetricIndices& metrics, size_t deviceIndex)
{
    constexpr qsizetype mostRecordedNames = 4;
    Catalog::Device& device = catalog.devices[deviceIndex];
    std::vector<Catalog::Chart> charts;
    for (const auto& [run, sampler] : device.samplers) {
        const Sampler& recorded = workspace.runs[run].run->samplers[sampler];
        const std::vector<Series>& all = recorded.series;
        // Only the charts of earlier runs can be joined: a sampler has each metric once.
        const auto earlierCount = std::ssize(charts);
        for (size_t index = 0; index < all.size(); ++index) {
            const Series& series = all[index];
            const size_t metric = metrics.value({series.group, series.metric});
            if (QString& title = catalog.metrics[metric].title; title.isEmpty())
                title = series.title.isEmpty() ? series.metric : series.title;
            if (!series.tileOf.isEmpty())
                catalog.metrics[metric].tileOf = series.tileOf;
            if (QStringList& names = catalog.metrics[metric].recordedNames; !series.recordedName.isEmpty() &&
                                                                            names.size() < mostRecordedNames &&
                                                                            !names.contains(series.recordedName))
                names << series.recordedName;
            const auto found =
                std::find_if(charts.begin(), charts.begin() + earlierCount, [&](const Catalog::Chart& chart) {
                    return chart.metric == metric && chart.unit == series.unit && chart.isState == series.isState();
                });
            if (found == charts.begin() + earlierCount)
                charts.push_back({deviceIndex,
                                  metric,
                                  series.unit,
                                  series.isState(),
                                  {{run, sampler, index}},
                                  &series == recorded.findSeries(series.role) ? series.role : SeriesRole::None,
                                  series.valueUnit()});
            else
                found->curves.push_back({run, sampler, index});
        }
    }
    std::ranges::stable_sort(charts, {}, &Catalog::Chart::metric);
    for (size_t index = 1; index < charts.size(); ++index) {
        if (charts[index].metric == charts[index - 1].metric)
            catalog.warnings.push_back(
                {WarningKind::Unit, 0,
                 u"%1 of %2 is in \"%3\" here and in \"%4\" in another run, so each has a chart of its own"_s.arg(
                     catalog.metrics[charts[index].metric].name(), device.key.labelWithRank(), charts[index].unit,
                     charts[index - 1].unit),
                 workspace.runs[charts[index].curves.front().run].run->label});
    }
    device.firstChart = catalog.charts.size();
    device.chartCount = charts.size();
    std::ranges::move(charts, std::back_inserter(catalog.charts));
}

Range coveredTime(const Workspace& workspace, const TimeAxis& axis)
{
    std::optional<Range> covered;
    const auto cover = [&](Range range) { covered = covered ? covered->united(range) : range; };
    for (const OpenRun& open : workspace.runs) {
        for (const Sampler& sampler : open.run->samplers) {
            if (const std::optional<Range> range = sampler.sampledRange())
                cover(range->shifted(axis.offset(sampler)));
        }
        if (open.run->io)
            cover(Range{0, open.run->statedDuration.value_or(0)}.shifted(axis.offset(*open.run->io)));
    }
    return covered.value_or(Range{});
}

} // namespace

bool Catalog::Metric::isIn(const View& view) const
{
    // A view that lists a metric shows the series of its tiles too.
    return view.includes(group, metric) || (!tileOf.isEmpty() && view.includes(group, tileOf));
}

QString Catalog::Device::title() const
{
    return key.rank ? rankTitle(key.rank) + u" · "_s + name : name;
}

std::optional<size_t> Catalog::findDevice(size_t run, const DeviceKey& key) const
{
    const auto found = devicesOfRuns[run].find(key);
    return found == devicesOfRuns[run].end() ? std::nullopt : std::optional(found->second);
}

Catalog buildCatalog(const Workspace& workspace)
{
    Catalog catalog{.timeAxis = TimeAxis(workspace)};
    catalog.warnings = catalog.timeAxis.warnings();
    catalog.timeRange = coveredTime(workspace, catalog.timeAxis);
    pairDevices(workspace, catalog);
    nameDevices(workspace, catalog);
    orderAndColorDevices(workspace, catalog);
    const MetricIndices metrics = collectMetrics(workspace, catalog);
    for (size_t device = 0; device < catalog.devices.size(); ++device)
        addCharts(workspace, catalog, metrics, device);
    return catalog;
}

std::vector<FilterBranch> deviceTree(const Catalog& catalog)
{
    std::vector<FilterBranch> branches;
    for (size_t device = 0; device < catalog.devices.size(); ++device) {
        const QString title = catalog.hasRanks ? rankTitle(catalog.devices[device].key.rank) : QString();
        if (branches.empty() || branches.back().title != title)
            branches.push_back({title});
        branches.back().leaves.push_back(device);
    }
    return branches;
}

std::vector<FilterBranch> metricTree(const Catalog& catalog)
{
    std::vector<FilterBranch> branches;
    for (size_t metric = 0; metric < catalog.metrics.size(); ++metric) {
        if (branches.empty() || catalog.metrics[metric - 1].group != catalog.metrics[metric].group)
            branches.push_back({metricGroupTitle(catalog.metrics[metric].group)});
        branches.back().leaves.push_back(metric);
    }
    return branches;
}

QString metricGroupTitle(const QString& group)
{
    static const QHash<QString, QString> titles{{u"general"_s, u"Activity"_s},
                                                {u"clock"_s, u"Clocks"_s},
                                                {u"power"_s, u"Power and energy"_s},
                                                {u"integrated_gpu"_s, u"Integrated GPU"_s},
                                                {u"io"_s, u"I/O"_s}};
    return titles.value(group, group.left(1).toUpper() + group.mid(1).replace(u'_', u' '));
}

QString rankTitle(std::optional<int> rank)
{
    return rank ? u"Rank "_s + QString::number(*rank) : u"All Devices"_s;
}

} // namespace hws
