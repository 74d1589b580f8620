#include "core/analysis/line_bins.h"
#include "core/model/parallel.h"
#include "core/workspace/charts/palette.h"
#include "core/workspace/heatmap/grid.h"
#include "core/workspace/heatmap/subjects.h"

#include <cmath>
#include <map>

namespace hws {
namespace {

/// A sampler that is shown.
struct Member {
    size_t index = 0;
    const Sampler* sampler = nullptr;
    /// Other runs pair up with it under the key of this.
    const Catalog::Device* device = nullptr;
};

/// In the run's order. It sets the source's unit, which is that of the first.
std::vector<Member> findMembers(const Workspace& workspace, const Catalog& catalog, const OpenRun& run,
                                const QString& what, const OpenRun* partner, HeatmapSource& source)
{
    std::vector<Member> members;
    for (const Catalog::Device& device : catalog.devices) {
        if (partner && std::ranges::none_of(device.samplers, [&](const Catalog::SamplerRef& ref) {
                return &workspace.runs[ref.run] == partner;
            }))
            continue;
        for (const Catalog::SamplerRef& ref : device.samplers) {
            if (workspace.runs[ref.run].id == run.id && !workspace.filters.hiddenDevices.contains(device.key) &&
                findSubject(run.run->samplers[ref.sampler], what))
                members.push_back({ref.sampler, &run.run->samplers[ref.sampler], &device});
        }
    }
    if (members.empty())
        throw Error(u"every device that recorded %1 is unticked; tick one"_s.arg(what));
    std::ranges::sort(members, {}, &Member::index);

    source.unit = findSubject(*members.front().sampler, what)->unit;
    const size_t dropped = std::erase_if(
        members, [&](const Member& member) { return findSubject(*member.sampler, what)->unit != source.unit; });
    if (dropped > 0)
        source.notes << u"Left out for recording it in another unit: %1."_s.arg(
            countText(qint64(dropped), u"device"_s));
    return members;
}

void addDeviceRows(HeatmapSource& source, const std::vector<Member>& members, int rankBins)
{
    const RowBins bins(members.size(), rankBins);
    source.yLabel = bins.axisLabel(u"Device"_s);
    for (size_t row = 0; row < bins.rowCount(); ++row) {
        source.rows.push_back({.label = bins.rowLabel(row, [&](size_t item) { return members[item].device->title(); }),
                               .recordedName = bins.rowLabel(
                                   row, [&](size_t item) { return members[item].sampler->device.labelWithRank(); })});
        source.keys << bins.rowLabel(row, [&](size_t item) { return members[item].device->key.labelWithRank(); });
    }
    for (size_t item = 0; item < members.size(); ++item)
        source.rows[bins.rowOf(item)].samplers.push_back(members[item].index);
}

void addRankRows(HeatmapSource& source, const Run& run, const std::vector<Member>& members, int rankBins,
                 const OpenRun* partner)
{
    std::vector<std::optional<int>> ranks = sampledRanks(run);
    if (partner)
        std::erase_if(ranks, [theirs = sampledRanks(*partner->run)](std::optional<int> rank) {
            return !std::ranges::binary_search(theirs, rank);
        });
    const RowBins bins(ranks.size(), rankBins);
    source.yLabel = bins.axisLabel(u"Rank"_s);
    source.rowsAreRanks = true;
    for (size_t row = 0; row < bins.rowCount(); ++row) {
        source.keys << bins.rowLabel(row, [&](size_t item) { return DeviceKey{ranks[item]}.rankText(); });
        source.rows.push_back({.label = source.keys.last()});
    }
    for (const Member& member : members) {
        const auto item = size_t(std::ranges::lower_bound(ranks, member.sampler->device.rank) - ranks.begin());
        if (item < ranks.size() && ranks[item] == member.sampler->device.rank)
            source.rows[bins.rowOf(item)].samplers.push_back(member.index);
    }
}

void addHostRows(HeatmapSource& source, const OpenRun& run, const std::vector<Member>& members)
{
    source.yLabel = u"Host"_s;
    std::map<QString, size_t> rowOfHost;
    for (const Member& member : members) {
        const QString& host = member.sampler->host;
        if (host.isEmpty())
            throw Error(u"%1 does not name its hosts; give --ranks-per-node, or group by rank"_s.arg(run.label));
        const auto [row, isNew] = rowOfHost.try_emplace(host, source.rows.size());
        if (isNew) {
            source.rows.push_back({.label = host});
            source.keys << host;
        }
        if (!member.sampler->isDuplicate || isNew)
            source.rows[row->second].samplers.push_back(member.index);
    }
}

void addRows(HeatmapSource& source, const OpenRun& run, const std::vector<Member>& members,
             const HeatmapOptions& options, const OpenRun* partner)
{
    using Rows = HeatmapOptions::Rows;
    const bool hasRanks =
        std::ranges::any_of(members, [](const Member& one) { return one.sampler->device.rank.has_value(); });
    if (options.rows == Rows::Hosts)
        addHostRows(source, run, members);
    else if (hasRanks && options.rows != Rows::Devices)
        addRankRows(source, *run.run, members, options.rankBins, partner);
    else
        addDeviceRows(source, members, options.rankBins);
    if (!hasRanks && options.rows == Rows::Ranks)
        source.notes << u"%1 has no ranks, so the rows are devices."_s.arg(run.label);
}

std::vector<EventMark> userEvents(const Sampler& sampler, double offset)
{
    std::vector<EventMark> marks;
    for (const Event& event : sampler.events) {
        if (event.role == EventRole::User)
            marks.push_back({event.time + offset, event.name, neutralColor()});
    }
    std::ranges::stable_sort(marks, {}, &EventMark::time);
    return marks;
}

struct MetricBinner {
    const Run& run;
    const TimeAxis& axis;
    QString what;
    HeatmapOptions::Cell cell = HeatmapOptions::Cell::Mean;

    Values operator()(const Values& edges, const std::vector<HeatmapRow>& rows, Values& figures) const
    {
        const size_t columns = edges.size() - 1;
        Values cells(rows.size() * columns, std::numeric_limits<double>::quiet_NaN());
        figures.assign(run.samplers.size(), std::numeric_limits<double>::quiet_NaN());
        parallelFor(rows.size(), [&](size_t row) {
            std::vector<LineBin> bins(columns);
            for (const size_t& index : rows[row].samplers) {
                const Sampler& sampler = run.samplers[index];
                figures[index] =
                    figure(addToBins(sampler, *findSubject(sampler, what), axis.offset(sampler), edges, bins));
                // A sum takes the bins of each device, and anything else those of all together.
                for (size_t column = 0;
                     column < columns && (cell == HeatmapOptions::Cell::Sum || &index == &rows[row].samplers.back());
                     ++column) {
                    double& value = cells[row * columns + column];
                    if (const double part = figure(std::exchange(bins[column], {})); !std::isnan(part))
                        value = std::isnan(value) ? part : value + part;
                }
            }
        });
        return cells;
    }

    double figure(const LineBin& bin) const
    {
        if (cell == HeatmapOptions::Cell::Maximum)
            return bin.maximum();
        return cell == HeatmapOptions::Cell::Minimum ? bin.minimum() : bin.mean();
    }
};

} // namespace

std::vector<std::optional<int>> sampledRanks(const Run& run)
{
    std::vector<std::optional<int>> ranks(run.ranksWithoutSampler.begin(), run.ranksWithoutSampler.end());
    for (const Sampler& sampler : run.samplers)
        ranks.push_back(sampler.device.rank);
    std::ranges::sort(ranks);
    ranks.erase(std::ranges::unique(ranks).begin(), ranks.end());
    return ranks;
}

HeatmapSource metricSource(const Workspace& workspace, const Catalog& catalog, const OpenRun& run, const QString& what,
                           const OpenRun* partner)
{
    HeatmapSource source;
    const std::vector<Member> members = findMembers(workspace, catalog, run, what, partner, source);
    addRows(source, run, members, workspace.heatmap, partner);

    const auto extentOf = [&](const Sampler& sampler) {
        return Range{sampler.times.front(), sampler.times.back()}.shifted(catalog.timeAxis.offset(sampler));
    };
    const Sampler& first = *members.front().sampler;
    source.isTimed = first.isTimed();
    source.extent = extentOf(first);
    for (const Member& member : members) {
        source.extent = source.extent.united(extentOf(*member.sampler));
        source.sharedKeys.emplace(member.index, member.device->key);
    }
    source.events = userEvents(first, catalog.timeAxis.offset(first));
    source.bin = MetricBinner{*run.run, catalog.timeAxis, what, workspace.heatmap.cell};
    return source;
}

} // namespace hws
