#include "views/timeline/timeline_model.h"

namespace hws {

TimelineModel::TimelineModel(const Workspace& workspace, const Catalog& catalog, const Visibility& visibility)
    : workspace(workspace)
    , catalog(catalog)
    , m_tree(trackTree(workspace, catalog, visibility))
    , m_lanes(phaseLanes(workspace, catalog.timeAxis))
    , m_logs(shownLogs(workspace, catalog.timeAxis))
    , m_meters(metersOf(workspace, catalog))
    , m_unmeasuredRuns(unmeasuredRunCount(workspace, catalog))
    , m_clock(sharedDayClock(workspace, catalog.timeAxis))
    , m_shortestSpan(shortestZoom(workspace, catalog))
    , m_contents(workspace, catalog)
{
    constexpr size_t mostLogs = 3;
    m_logs.resize(std::min(m_logs.size(), mostLogs));
    arrange();
}

const Lane* TimelineModel::onlyLedger() const
{
    const auto track = std::ranges::find(m_tree, Track::Kind::Ledger, &Track::kind);
    if (track == m_tree.end() || contentOf(*track).lanes.size() != 1)
        return nullptr;
    return &contentOf(*track).lanes.front();
}

const TrackContent& TimelineModel::contentOf(const Track& track) const
{
    const auto known = m_known.find(&track);
    return (known == m_known.end() ? m_known.emplace(&track, m_contents.of(track)).first : known)->second;
}

const std::vector<std::pair<QString, Measurement>>& TimelineModel::measurements(Range time) const
{
    if (std::exchange(m_measuredTime, time) != time) {
        m_measurements.clear();
        for (const Meter& meter : m_meters)
            m_measurements.emplace_back(meter.label, measure(workspace, catalog, meter, time));
    }
    return m_measurements;
}

} // namespace hws
