#pragma once

#include "core/opening/events/placement.h"
#include "core/opening/program_log/log_clocks.h"

namespace hws {

/// The logs of one job, or of several that were appended to them.
class ProgramLogs
{
public:
    /// `zone` is that of the stamps which name none. Throws Error.
    void read(Input& input, const EventFile& file, const QString& zone, double near);

    /// Gives the run its lines, and from them its steps, phases, spans and series. Throws Error.
    void addTo(Run& run, const QString& zone, const RecordedTimes& recorded, const LoadProgress* progress) const;

private:
    std::optional<ProgramLog> linesOf(Run& run, Placement& placement) const;
    void addStatedSpans(ProgramLog& log) const;

    WrittenLog m_written;
    std::vector<EventFile> m_files;
    /// The one that is surest of its time comes first.
    std::vector<ClockedLines> m_clocks;
};

} // namespace hws
