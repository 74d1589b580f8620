#pragma once

#include "core/export/report/payload.h"
#include "core/workspace/tracks/track_content.h"

namespace hws {

/// Every track of a report, folded or not, with what it shows of all runs.
class TimelinePayload
{
public:
    /// `workspace` is that of PageText. It and the catalog must outlive this.
    TimelinePayload(const Workspace& workspace, const Catalog& catalog);

    /// Totals and bands, whose samples the report must hold too.
    const std::vector<const Sampler*>& derivedSamplers() const { return m_derived; }
    void write(JsonWriter& json, const PayloadSource& source) const;

private:
    void writeTracks(JsonWriter& json, const PayloadSource& source, const std::vector<Track>& tracks) const;
    void keepDerived(const TrackLine& line);
    void writeLine(JsonWriter& json, const PayloadSource& source, const TrackLine& line) const;

    Workspace m_workspace;
    std::vector<Track> m_tree;
    std::map<const Track*, TrackContent> m_contents;
    std::vector<const Sampler*> m_derived;
    std::map<const Sampler*, size_t> m_placeOfDerived;
};

} // namespace hws
