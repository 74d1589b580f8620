#include "core/workspace/tracks/track_tree.h"

#include "core/model/parallel.h"
#include "core/workspace/charts/plot.h"
#include "core/workspace/tracks/energy_per_work.h"
#include "core/workspace/tracks/total_power.h"

#include <QHash>

namespace hws {
namespace {

/// "4 GPUs", "2 GPUs, 1 CPU", or "5 devices" where some have no such name.
QString hardwareCountText(const std::vector<const Sampler*>& samplers)
{
    QStringList parts;
    std::ptrdiff_t named = 0;
    for (const auto& [kind, noun] : {std::pair(DeviceKind::Gpu, u"GPU"_s), std::pair(DeviceKind::Cpu, u"CPU"_s),
                                     std::pair(DeviceKind::Node, u"node"_s)}) {
        const auto count = std::ranges::count_if(samplers, [wanted = kind](const Sampler* sampler) {
            return sampler->hardware.kind == wanted && !sampler->hardware.isDetail();
        });
        if (count > 0)
            parts << countText(count, noun);
        named += count;
    }
    return named == std::ssize(samplers) ? parts.join(u", "_s) : countText(std::ssize(samplers), u"device"_s);
}

/// What the total power of the selected runs adds up.
QString summedDevicesText(const Workspace& workspace)
{
    std::set<QString> texts;
    for (const OpenRun* open : workspace.selectedRuns()) {
        std::vector<const Sampler*> summed;
        for (size_t index = 0; index < open->run->samplers.size(); ++index) {
            if (isInTotalPower(*open, index))
                summed.push_back(&open->run->samplers[index]);
        }
        if (!summed.empty())
            texts.insert(hardwareCountText(summed));
    }
    return texts.size() == 1 ? *texts.begin() : u"Of each run"_s;
}

class TrackBuilder
{
public:
    TrackBuilder(const Workspace& workspace, const Catalog& catalog)
        : m_workspace(workspace)
        , m_catalog(catalog)
    {
    }

    const Sampler& samplerOf(size_t chart) const
    {
        const Catalog::CurveRef& curve = m_catalog.charts[chart].curves.front();
        return m_workspace.runs[curve.run].run->samplers[curve.sampler];
    }

    Track metricTrack(const QString& id, std::vector<size_t> charts) const
    {
        Track track = groupTrack(id, {}, std::move(charts));
        std::vector<std::pair<QString, std::vector<size_t>>> groups;
        QHash<QString, size_t> places;
        for (const size_t chart : track.charts) {
            const Sampler& sampler = samplerOf(chart);
            const QString name =
                sampler.host.isEmpty() && sampler.device.rank ? rankTitle(sampler.device.rank) : sampler.host;
            if (!places.contains(name)) {
                places.insert(name, groups.size());
                groups.emplace_back().first = name;
            }
            groups[places[name]].second.push_back(chart);
        }
        if (groups.size() < 2 || track.charts.size() <= mostCurvesInTrack)
            return withDevices(std::move(track));
        track.children.reserve(groups.size());
        for (auto& [name, members] : groups)
            track.children.push_back(members.size() == 1
                                         ? deviceTrack(members.front())
                                         : withDevices(groupTrack(id + u'/' + name, name, std::move(members))));
        return track;
    }

private:
    Track deviceTrack(size_t chart) const
    {
        const Catalog::Chart& entry = m_catalog.charts[chart];
        return {Track::Kind::Metric, chartKey(m_catalog, chart), m_catalog.metrics[entry.metric].title,
                m_catalog.devices[entry.device].title(), std::vector{chart}};
    }

    Track groupTrack(const QString& id, const QString& name, std::vector<size_t> charts) const
    {
        const Catalog::Chart& first = m_catalog.charts[charts.front()];
        std::vector<const Sampler*> samplers(charts.size());
        std::ranges::transform(charts, samplers.begin(), [this](size_t chart) { return &samplerOf(chart); });
        const QString devices =
            charts.size() == 1 ? m_catalog.devices[first.device].title() : hardwareCountText(samplers);
        const bool isDrawable =
            !first.isState || charts.size() <= mostCurvesInTrack || first.role == SeriesRole::ThrottleMask;
        return {isDrawable ? Track::Kind::Metric : Track::Kind::Folder, id, m_catalog.metrics[first.metric].title,
                name.isEmpty() ? devices : name + u" · "_s + devices, std::move(charts)};
    }

    Track withDevices(Track track) const
    {
        for (const size_t chart : track.charts.size() > 1 ? std::span(track.charts) : std::span<size_t>())
            track.children.push_back(deviceTrack(chart));
        return track;
    }

    const Workspace& m_workspace;
    const Catalog& m_catalog;
};

bool hasTotalPower(const Workspace& workspace, const Visibility& visibility)
{
    for (size_t run = 0; run < workspace.runs.size(); ++run) {
        const std::vector<SamplerSummary>& samplers = workspace.runs[run].summary->samplers;
        // The total of a single device would only repeat its power track, so it is shown only beside other totals.
        const auto hasPower = [](const SamplerSummary& sampler) { return sampler.meanPower.has_value(); };
        if (visibility.runs[run] && std::ranges::count_if(samplers, hasPower) > 1 &&
            std::ranges::any_of(samplers, [&](const SamplerSummary& each) { return each.isCounted && hasPower(each); }))
            return true;
    }
    return false;
}

/// Nothing where all shown runs are healthy.
std::optional<Track> ledgerTrack(const Workspace& workspace, const Catalog& catalog, const Visibility& visibility)
{
    // A report holds every stretch of each of them.
    constexpr size_t mostDevices = 256;
    const auto hasWaste = [&](const OpenRun& run) {
        return visibility.runs[size_t(&run - workspace.runs.data())] && !run.summary->ledger.isHealthy();
    };
    const auto wasteful = std::ranges::find_if(workspace.runs, hasWaste);
    if (wasteful == workspace.runs.end())
        return std::nullopt;
    const Ledger& ledger = wasteful->summary->ledger;
    std::vector<size_t> samplers = ledger[LedgerPart::Stall].waitsFor;
    std::ranges::copy(ledger[LedgerPart::Imbalance].waitsFor, std::back_inserter(samplers));
    std::ranges::copy(ledger.unusedSamplers(), std::back_inserter(samplers));
    std::ranges::transform(ledger.devices, std::back_inserter(samplers), &Ledger::Device::sampler);
    std::set<size_t> devices;
    for (const size_t sampler : samplers) {
        const std::optional<size_t> device =
            catalog.findDevice(size_t(wasteful - workspace.runs.begin()), wasteful->run->samplers[sampler].device);
        if (device && visibility.devices[*device] && devices.size() < mostDevices)
            devices.insert(*device);
    }
    Track track{Track::Kind::Ledger, u"ledger"_s, u"Activity"_s};
    if (ledger.devices.size() == 1)
        return track;
    std::vector<const Sampler*> judged(ledger.devices.size());
    std::ranges::transform(ledger.devices, judged.begin(),
                           [&](const Ledger::Device& each) { return &wasteful->run->samplers[each.sampler]; });
    // Of several runs, each lane names its own.
    track.owner = workspace.selectedRuns().size() == 1 ? hardwareCountText(judged) : QString();
    for (const size_t device : devices)
        track.children.push_back({.kind = Track::Kind::Ledger,
                                  .id = u"ledger/"_s + catalog.devices[device].key.labelWithRank(),
                                  .title = track.title,
                                  .owner = catalog.devices[device].title(),
                                  .device = device});
    return track;
}

std::optional<Track> energyPerWorkTrack(const Workspace& workspace, const Visibility& visibility)
{
    for (size_t run = 0; run < workspace.runs.size(); ++run) {
        if (const ProgramLog::Figure* work =
                visibility.runs[run] ? chartedWork(workspace, workspace.runs[run]) : nullptr)
            return Track{Track::Kind::EnergyPerWork, u"energy per work"_s, u"Energy per "_s + work->unitOfWork(),
                         summedDevicesText(workspace)};
    }
    return std::nullopt;
}

void forEachTrack(const std::vector<Track>& tree, const std::function<void(const Track&)>& visit)
{
    std::vector<const std::vector<Track>*> levels{&tree};
    for (size_t level = 0; level < levels.size(); ++level) {
        for (const Track& track : *levels[level]) {
            visit(track);
            levels.push_back(&track.children);
        }
    }
}

void addTrackRows(std::vector<TrackRow>& rows, const std::vector<Track>& tracks, const TrackChoices& choices, int depth)
{
    QHash<QString, qsizetype> places;
    for (const QString& id : choices.order)
        places.insert(id, places.size());
    std::vector<const Track*> sorted(tracks.size());
    std::ranges::transform(tracks, sorted.begin(), [](const Track& track) { return &track; });
    std::ranges::stable_sort(sorted, {}, [&](const Track* track) { return places.value(track->id, places.size()); });
    const auto siblings = std::make_shared<QStringList>();
    for (const Track* track : sorted) {
        *siblings << track->id;
        if (!choices.pinned.contains(track->id))
            rows.push_back({track, depth, false, siblings});
        if (choices.unfolded.contains(track->id))
            addTrackRows(rows, track->children, choices, depth + 1);
    }
}

} // namespace

std::vector<Track> trackTree(const Workspace& workspace, const Catalog& catalog, const Visibility& visibility)
{
    const TrackBuilder builder(workspace, catalog);
    // By the place of the role, which is past the leading ones for I/O and formulas, and one further for the rest;
    // metric; unit.
    std::map<std::tuple<size_t, size_t, QString, bool>, std::vector<size_t>> groups;
    for (size_t index = 0; index < catalog.charts.size(); ++index) {
        const Catalog::Chart& chart = catalog.charts[index];
        if (!visibility.shows(chart))
            continue;
        const Sampler& sampler = builder.samplerOf(index);
        const auto place = size_t(std::ranges::find(leadingRoles, chart.role) - leadingRoles.begin());
        const Series& series = sampler.series[chart.curves.front().series];
        const bool isAskedFor = series.isFromFormula || (sampler.isDerived && !series.isMinor);
        if (place < leadingRoles.size() && !sampler.hardware.isDetail())
            groups[{place, 0, chart.unit, chart.isState}].push_back(index);
        else
            groups[{leadingRoles.size() + (isAskedFor ? 0 : 1), chart.metric, chart.unit, chart.isState}].push_back(
                index);
    }
    std::vector<Track> tree;
    if (hasTotalPower(workspace, visibility))
        tree.push_back({Track::Kind::TotalPower, u"total power"_s, u"Total power"_s, summedDevicesText(workspace)});
    Track rest{Track::Kind::Folder, u"other"_s, u"Other metrics"_s};
    const std::vector listed(groups.begin(), groups.end());
    std::vector<Track> tracks(listed.size());
    parallelFor(listed.size(), [&](size_t index) {
        const auto& [place, metric, unit, isState] = listed[index].first;
        const QString name = place < leadingRoles.size() ? u"role %1"_s.arg(place) : catalog.metrics[metric].name();
        tracks[index] =
            builder.metricTrack(name + u'/' + unit + (isState ? u"/states"_s : QString()), listed[index].second);
    });
    for (size_t index = 0; index < listed.size(); ++index)
        (std::get<0>(listed[index].first) > leadingRoles.size() ? rest.children : tree)
            .push_back(std::move(tracks[index]));
    if (tree.empty())
        return std::move(rest.children);
    if (std::optional<Track> ledger = ledgerTrack(workspace, catalog, visibility))
        tree.insert(tree.begin() + 1, std::move(*ledger));
    if (std::optional<Track> perWork = energyPerWorkTrack(workspace, visibility))
        tree.push_back(std::move(*perWork));
    rest.owner = QString::number(rest.children.size());
    if (!rest.children.empty())
        tree.push_back(std::move(rest));
    return tree;
}

QStringList tracksOfDevice(const std::vector<Track>& tree, const Catalog& catalog, size_t device)
{
    std::map<const SeriesRole*, QString> ids;
    QStringList inOrder;
    forEachTrack(tree, [&](const Track& track) {
        if (track.device == device)
            inOrder << track.id;
        if (track.charts.size() == 1 && catalog.charts[track.charts.front()].device == device)
            ids[std::ranges::find(leadingRoles, catalog.charts[track.charts.front()].role)] = track.id;
    });
    ids.erase(leadingRoles.end());
    for (const auto& [role, id] : ids)
        inOrder << id;
    return inOrder;
}

std::vector<TrackRow> trackRows(const std::vector<Track>& tree, const TrackChoices& choices)
{
    std::vector<TrackRow> rows;
    if (!choices.pinned.isEmpty()) {
        const auto siblings = std::make_shared<const QStringList>(choices.pinned);
        forEachTrack(tree, [&](const Track& track) {
            if (choices.pinned.contains(track.id))
                rows.push_back({&track, 0, true, siblings});
        });
        std::ranges::sort(rows, {}, [&](const TrackRow& row) { return choices.pinned.indexOf(row.track->id); });
    }
    addTrackRows(rows, tree, choices, 0);
    return rows;
}

void moveTrack(TrackChoices& choices, const TrackRow& row, qsizetype place)
{
    QStringList siblings = *row.siblings;
    siblings.move(siblings.indexOf(row.track->id), std::clamp<qsizetype>(place, 0, siblings.size() - 1));
    QStringList& list = row.isPinned ? choices.pinned : choices.order;
    list += siblings;
    // The last of each stays.
    std::ranges::reverse(list);
    list.removeDuplicates();
    std::ranges::reverse(list);
}

QString timelineTabName(const Workspace& workspace)
{
    return std::ranges::count(workspace.views, u"Timeline"_s, &View::name) > 0 ? u"Tracks"_s : u"Timeline"_s;
}

} // namespace hws
