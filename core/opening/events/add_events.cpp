#include "core/opening/events/add_events.h"

#include "core/opening/program_log/program_logs.h"
#include "core/opening/read.h"
#include "core/opening/wall_clock.h"
#include "core/readers/program_log/log_reader.h"
#include "core/recording/task_file.h"

#include <cmath>
#include <map>

namespace hws {
namespace {

void giveEvents(Sampler& sampler, const EventList& events, EventSlice own, double origin)
{
    const auto timeOf = [&](size_t index) { return std::round((events.times[index] - origin) * 1e6) / 1e6; };
    for (size_t index = own.first; index < own.end; ++index)
        sampler.events.push_back({events.names[qsizetype(index)], timeOf(index)});
    sampler.expected.widen({timeOf(own.first), timeOf(own.end - 1)}, Witness::Events);
}

void addEventsOfFile(Run& run, const ClockedEvents& events, const EventFile& file, const QString& zone,
                     const RecordedTimes& recorded)
{
    if (!takesEvents(run, file))
        return;
    if (const size_t count = events.elapsed.times.size(); count > 0) {
        for (Sampler& sampler : run.samplers)
            giveEvents(sampler, events.elapsed, {0, count}, 0);
    }
    if (events.stamped.times.empty())
        return;
    Placement placement(run, events, zone, recorded);
    if (!placement.hasClock(file))
        return;
    const std::optional<double> shift = placement.settleZone(events, file);
    if (!shift)
        return placement.warnOfNoEvent(events.stamped, file);
    const EventSlice own = placement.ownOf(events.stamped, *shift);
    for (size_t index = 0; index < run.samplers.size(); ++index) {
        if (const std::optional<double> origin = placement.originOf(index))
            giveEvents(run.samplers[index], events.stamped, own, *origin - *shift);
    }
}

/// Reads the files of events that a run names, and keeps them for the next run that names the same.
class EventReader
{
public:
    EventReader(const std::vector<Run>& runs, LoadProgress* progress)
        : m_recorded(runs)
        , m_progress(progress)
    {
    }

    void addTo(Run& run)
    {
        Source& source = run.sources.front();
        if (const std::vector<Wanted> wanted = wantedBy(source); wanted != m_wanted)
            read(source, wanted, startOfRun(run).value_or(m_recorded.any()));
        for (const Source& companion : m_companions) {
            std::erase_if(source.companions, [&](const Source& each) { return each.path == companion.path; });
            source.companions.push_back(companion);
        }
        for (const auto& [file, events] : m_rows)
            addEventsOfFile(run, events, file.file, file.zone, m_recorded);
        if (m_logs)
            m_logs->addTo(run, source.log.timeZone, m_recorded, m_progress);
        else if (!source.log.phaseRules.isEmpty())
            run.warnings.push_back(
                {WarningKind::Ignored, 0, u"--phase needs the program's log; give that with --events"_s, source.path});
    }

private:
    struct Wanted {
        EventFile file;
        QString zone;
        /// A workspace holds for each run its own lines of a log.
        QByteArray embedded;

        bool operator==(const Wanted&) const = default;
    };

    static std::vector<Wanted> wantedBy(const Source& source)
    {
        std::vector<Wanted> wanted;
        for (const EventFile& file : source.log.eventFiles) {
            const auto known = std::ranges::find(source.companions, file.path, &Source::path);
            wanted.push_back({file, file.timeZone.isEmpty() ? source.log.timeZone : file.timeZone,
                              known == source.companions.end() ? QByteArray() : known->embedded});
        }
        return wanted;
    }

    /// `near` is a moment of the run.
    void read(Source& source, const std::vector<Wanted>& wanted, double near)
    {
        m_wanted = wanted;
        m_companions.clear();
        m_rows.clear();
        m_logs.reset();
        for (const Wanted& each : wanted) {
            const QString& path = each.file.path;
            if (!m_written.contains(path)) {
                Input input = openCompanion(source, path, m_progress);
                Source& opened = *std::ranges::find(source.companions, path, &Source::path);
                opened.isProgramLog =
                    RecordedName::of(path).value_or(RecordedName()).part == RecordedName::outputPart ||
                    isProgramLog(input, !source.log.phaseRules.isEmpty());
                if (opened.isProgramLog) {
                    (m_logs ? *m_logs : m_logs.emplace()).read(input, each.file, each.zone, near);
                    m_companions.push_back(opened);
                    continue;
                }
                m_written[path] = {opened, readEvents(input)};
            }
            m_companions.push_back(m_written[path].first);
            const std::vector<WrittenEvent>& rows = m_written[path].second;
            m_rows.emplace_back(each,
                                locatingErrors(path, [&] { return clockedEvents(rows, each.zone, m_recorded.any()); }));
        }
    }

    RecordedTimes m_recorded;
    LoadProgress* m_progress;
    /// By path. A pipe can be read only once.
    std::map<QString, std::pair<Source, std::vector<WrittenEvent>>> m_written;
    /// What the last run has named, and what was read for it.
    std::vector<Wanted> m_wanted;
    std::vector<Source> m_companions;
    std::vector<std::pair<Wanted, ClockedEvents>> m_rows;
    std::optional<ProgramLogs> m_logs;
};

} // namespace

void addEvents(std::vector<Run>& runs, LoadProgress* progress)
{
    const auto asksForEvents = [](const Run& run) {
        return !run.sources.front().log.eventFiles.empty() || !run.sources.front().log.phaseRules.isEmpty();
    };
    if (std::ranges::none_of(runs, asksForEvents))
        return;
    EventReader reader(runs, progress);
    for (Run& run : runs)
        reader.addTo(run);
}

} // namespace hws
