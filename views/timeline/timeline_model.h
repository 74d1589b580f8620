#pragma once

#include "core/workspace/tracks/log_lines.h"
#include "core/workspace/tracks/measurement.h"
#include "core/workspace/tracks/ruler.h"
#include "core/workspace/tracks/track_content.h"

namespace hws {

/// What the Timeline shows of a workspace, to which it refers. A track's lines are worked out when it is first seen.
class TimelineModel
{
public:
    TimelineModel(const Workspace& workspace, const Catalog& catalog, const Visibility& visibility);

    /// After a change to Workspace::tracks.
    void arrange() { m_rows = trackRows(m_tree, workspace.tracks); }

    const std::vector<Track>& tree() const { return m_tree; }
    const std::vector<TrackRow>& rows() const { return m_rows; }
    const std::vector<Lane>& lanes() const { return m_lanes; }
    /// Of the first few runs.
    const std::vector<ShownLog>& logs() const { return m_logs; }
    /// Null unless exactly one run has its ledger shown.
    const Lane* onlyLedger() const;
    const TrackContent& contentOf(const Track& track) const;
    /// With what each is of.
    const std::vector<std::pair<QString, Measurement>>& measurements(Range time) const;
    size_t unmeasuredRuns() const { return m_unmeasuredRuns; }
    const std::optional<DayClock>& clock() const { return m_clock; }
    double shortestSpan() const { return m_shortestSpan; }

    const Workspace& workspace;
    const Catalog& catalog;

private:
    std::vector<Track> m_tree;
    std::vector<TrackRow> m_rows;
    std::vector<Lane> m_lanes;
    std::vector<ShownLog> m_logs;
    std::vector<Meter> m_meters;
    size_t m_unmeasuredRuns;
    std::optional<DayClock> m_clock;
    double m_shortestSpan;
    TrackContents m_contents;
    mutable std::map<const Track*, TrackContent> m_known;
    mutable std::optional<Range> m_measuredTime;
    mutable std::vector<std::pair<QString, Measurement>> m_measurements;
};

} // namespace hws
