#include "core/opening/program_log/program_logs.h"

#include "core/opening/program_log/log_phases.h"
#include "core/opening/program_log/log_steps.h"
#include "core/readers/program_log/log_reader.h"

#include <QFileInfo>

#include <cmath>

namespace hws {
namespace {

/// A line that lies days before or after all others only mentions a time.
Range withoutStrayEnds(const EventList& outline, EventSlice own, Range sampled)
{
    const double longestPause = std::max(6 * 3600.0, sampled.span());
    const Values& times = outline.times;
    while (own.end - own.first > 1 && times[own.first + 1] - times[own.first] > longestPause)
        ++own.first;
    while (own.end - own.first > 1 && times[own.end - 1] - times[own.end - 2] > longestPause)
        --own.end;
    return sampled.united({times[own.first], times[own.end - 1]});
}

/// Spans of one name that overlap, as those of two threads do, count once.
std::vector<Span> withoutOverlaps(std::vector<Span> spans)
{
    std::ranges::sort(spans, {}, [](const Span& span) { return std::pair(span.name, span.time.low); });
    std::vector<Span> apart;
    for (Span& span : spans) {
        if (!apart.empty() && apart.back().name == span.name && span.time.low < apart.back().time.high)
            apart.back().time = apart.back().time.united(span.time);
        else
            apart.push_back(std::move(span));
    }
    std::ranges::stable_sort(apart, {}, [](const Span& span) { return span.time.low; });
    return apart;
}

/// Those of a trace.
void takeStatedSteps(ProgramLog& log)
{
    Values starts;
    Values ends;
    for (const Span& span : log.spans) {
        if (span.name == stepPhaseName()) {
            starts.push_back(span.time.low);
            ends.push_back(span.time.high);
        }
    }
    log.advances = Values(ends.size(), 1);
    log.stepStarts = std::move(starts);
    log.stepEnds = std::move(ends);
}

/// The figures of the steps that lie among the samples, so that they can be charted.
void addSeriesOfFigures(Run& run, const ProgramLog& log, const Sampler& like, Range sampled)
{
    const auto first = size_t(std::ranges::lower_bound(log.stepEnds, sampled.low) - log.stepEnds.begin());
    const auto end = size_t(std::ranges::upper_bound(log.stepEnds, sampled.high) - log.stepEnds.begin());
    if (log.figures.empty() || first == end)
        return;
    const auto part = [&](const Column& all) { return first == 0 ? all.first(end) : Column(all.decoded(first, end)); };
    Sampler sampler{.device = DeviceKey{.name = u"program"_s}, .originNs = like.originNs, .timeBase = like.timeBase};
    sampler.hardware.title = u"Program"_s;
    sampler.isDerived = true;
    sampler.isFromLog = like.isFromLog;
    sampler.times = part(log.stepEnds);
    sampler.events = like.events;
    for (const ProgramLog::Figure& figure : log.figures)
        sampler.series.push_back({.group = u"program"_s,
                                  .metric = figure.name,
                                  .values = part(figure.values),
                                  .title = QString(figure.name).replace(u'_', u' '),
                                  .isUnitless = true,
                                  .isMinor = !figure.name.endsWith(u"loss")});
    run.samplers.push_back(std::move(sampler));
}

void givePhases(Run& run, const ProgramLog& log, const NamedLines& named, const Placement& placement)
{
    // Each sampler keeps its own events, so their number is shared out.
    const size_t mostSteps = std::clamp<size_t>(400'000 / run.samplers.size(), 500, 20'000);
    const auto hasPhases = [](const Sampler& sampler) {
        return std::ranges::count(sampler.events, EventRole::User, &Event::role) > 0;
    };
    // Steps must not cut up the phases that the user has marked.
    const bool stepsAreSpans = named.namesSomeSteps || std::ranges::any_of(run.samplers, hasPhases);
    std::vector<Span> steps = stepSpans(log, named.stepName, stepsAreSpans ? 1 : mostSteps);
    std::vector<Span> spans;
    if (log.coversJob && log.times.back() > log.times.front())
        spans.push_back({jobSpanName(), {log.times.front(), log.times.back()}});
    std::ranges::copy_if(log.spans, std::back_inserter(spans),
                         [](const Span& span) { return span.name != stepPhaseName(); });
    if (stepsAreSpans)
        std::ranges::move(std::exchange(steps, {}), std::back_inserter(spans));
    const std::vector<Event> events = phaseEvents(log, steps, named.lines);
    for (size_t index = 0; index < run.samplers.size(); ++index) {
        const std::optional<double> origin = placement.originOf(index);
        if (!origin)
            continue;
        Sampler& sampler = run.samplers[index];
        const double shift = log.clockAtZero - *origin;
        for (const Event& event : events)
            sampler.events.emplace_back(event).time += shift;
        for (const Span& span : spans)
            sampler.spans.emplace_back(span).time = span.time.shifted(shift);
        sampler.expected.widen(Range{log.times.front(), log.times.back()}.shifted(shift), Witness::Events);
    }
    if (!named.lines.empty() && !steps.empty())
        run.notes << u"A phase from a line of the log lasts until the next one, or until the steps go on."_s;
}

} // namespace

void ProgramLogs::read(Input& input, const EventFile& file, const QString& zone, double near)
{
    readProgramLog(input, m_written);
    m_files.push_back(file);
    for (WrittenLog::Clock& clock : std::exchange(m_written.clocks, {}))
        m_clocks.push_back(
            locatingErrors(file.path, [&] { return clockedLines(std::move(clock), *m_written.text, zone, near); }));
    std::ranges::stable_sort(m_clocks, std::greater(), [](const ClockedLines& clock) {
        return std::pair(!clock.outline.namesNoZone, clock.times.size());
    });
}

std::optional<ProgramLog> ProgramLogs::linesOf(Run& run, Placement& placement) const
{
    Values times;
    ProgramLog log{.text = m_written.text, .coversJob = m_written.coversJob};
    std::optional<Range> known;
    for (const ClockedLines& clock : m_clocks) {
        const EventFile& file = m_files[clock.file];
        const std::optional<double> shift = placement.settleZone(clock.outline, file, known);
        if (!shift)
            continue;
        const Range own = withoutStrayEnds(clock.outline.stamped, placement.ownOf(clock.outline.stamped, *shift),
                                           placement.sampled().shifted(-*shift));
        const auto first = std::ranges::lower_bound(clock.times, own.low) - clock.times.begin();
        const auto end = std::ranges::upper_bound(clock.times, own.high) - clock.times.begin();
        const Range added = Range{clock.times[size_t(first)], clock.times[size_t(end - 1)]}.shifted(*shift);
        known = known.value_or(added).united(added);
        times.reserve(times.size() + size_t(end - first));
        std::transform(clock.times.begin() + first, clock.times.begin() + end, std::back_inserter(times),
                       [&](double time) { return time + *shift; });
        log.lines.insert(log.lines.end(), clock.lines.begin() + first, clock.lines.begin() + end);
        if (clock.lacksYear)
            run.notes << u"Stamps without a year in %1 take that of the samples."_s.arg(
                QFileInfo(file.path).fileName());
    }
    if (times.empty()) {
        placement.warnOfNoEvent(m_clocks.front().outline.stamped, m_files[m_clocks.front().file]);
        return std::nullopt;
    }
    sortLines(times, log.lines);
    log.originNs = run.samplers[placement.firstPlaced()].originNs;
    log.clockAtZero = *placement.originOf(placement.firstPlaced());
    for (double& time : times)
        time = std::round((time - log.clockAtZero) * 1e6) / 1e6;
    log.times = std::move(times);
    log.roles.resize(log.size());
    return log;
}

void ProgramLogs::addStatedSpans(ProgramLog& log) const
{
    if (m_written.spans.empty())
        return;
    std::unordered_map<quint32, size_t> places;
    for (size_t place = 0; place < log.size(); ++place)
        places.emplace(log.lines[place], place);
    for (const WrittenLog::StatedSpan& span : m_written.spans) {
        const auto first = places.find(span.firstLine);
        const auto last = places.find(span.lastLine);
        if (first == places.end() || last == places.end() || last->second < first->second)
            continue;
        log.roles[first->second] = log.roles[last->second] = ProgramLog::Role::Boundary;
        log.spans.push_back({span.name, {log.times[first->second], log.times[last->second]}});
    }
    log.spans = withoutOverlaps(std::move(log.spans));
}

void ProgramLogs::addTo(Run& run, const QString& zone, const RecordedTimes& recorded,
                        const LoadProgress* progress) const
{
    run.doubtOfLog = m_written.doubt;
    run.statedCompleteness.doubtBoth(m_written.doubt);
    if (m_clocks.empty() || !takesEvents(run, m_files.front()))
        return;
    Placement placement(run, m_clocks.front().outline, zone, recorded);
    const Completeness before = std::exchange(run.statedCompleteness, {});
    std::optional<ProgramLog> found = placement.hasClock(m_files.front()) ? linesOf(run, placement) : std::nullopt;
    if (!run.statedCompleteness.isComplete())
        run.doubtOfLog = run.statedCompleteness.timeDoubt;
    run.statedCompleteness.add(before);
    if (!found)
        return;
    ProgramLog& log = *found;
    addStatedSpans(log);
    const std::vector<quint32> stepLines = findSteps(log);
    if (stepLines.empty())
        takeStatedSteps(log);
    const NamedLines named = applyPhaseRules(log, run.sources.front().log.phaseRules, progress);
    for (const QString& rule : named.unmatchedRules)
        run.warnings.push_back(
            {WarningKind::Ignored, 0, u"no line matches the phase %1"_s.arg(rule), m_files.front().path});
    findStepStarts(log, stepLines, named.lines);
    givePhases(run, log, named, placement);
    addSeriesOfFigures(run, log, run.samplers[placement.firstPlaced()], placement.sampled().shifted(-log.clockAtZero));
    run.programLog = std::make_shared<const ProgramLog>(std::move(log));
}

} // namespace hws
