#include "core/opening/program_log/log_phases.h"

#include "core/model/phase_rule.h"

#include <QDeadlineTimer>

namespace hws {
namespace {

/// Tries the rules on lines, within a time that no sensible pattern needs.
class RuleMatcher
{
public:
    RuleMatcher(const ProgramLog& log, const QStringList& texts)
        : m_log(log)
        , m_deadline(5000 + qint64(log.size()) * texts.size() / 50)
    {
        for (const QString& text : texts) {
            if (const std::optional<PhaseRule> rule = PhaseRule::parse(text))
                m_rules.push_back({*rule, text});
        }
    }

    /// Of the first rule that matches the line, or its message alone; or else null.
    const QString* nameOf(size_t place)
    {
        const QString line = m_log.textOf(place);
        const QString message = line.sliced(messageStart(line));
        for (Rule& rule : m_rules) {
            if (matches(rule, message) || (message.size() < line.size() && matches(rule, line))) {
                rule.isUsed = true;
                return &rule.name;
            }
        }
        return nullptr;
    }

    QStringList unusedRules() const
    {
        QStringList texts;
        for (const Rule& rule : m_rules) {
            if (!rule.isUsed)
                texts << rule.text;
        }
        return texts;
    }

private:
    struct Rule : PhaseRule {
        QString text;
        bool isUsed = false;
    };

    bool matches(const Rule& rule, const QString& line) const
    {
        const QRegularExpressionMatch match = rule.pattern.match(line);
        if (!match.isValid() || m_deadline.hasExpired())
            throw Error(
                u"the pattern of the phase \"%1\" takes too long to match; give a simpler one"_s.arg(rule.name));
        return match.hasMatch();
    }

    const ProgramLog& m_log;
    QDeadlineTimer m_deadline;
    std::vector<Rule> m_rules;
};

/// After a named phase, or before the first step, no line says that a step begins. It is taken to begin at the last
/// line that leaves it about its usual time, and else that long before its end.
double startAfterBreak(const ProgramLog& log, size_t place, double expected, const NamedLine* named)
{
    const double end = log.times[place];
    for (size_t earlier = place; earlier-- > (named ? named->place + 1 : 0);) {
        if (const double length = end - log.times[earlier]; length >= expected / 2) {
            if (length <= 2 * expected)
                return log.times[earlier];
            break;
        }
    }
    return named ? std::max(end - expected, log.times[named->place]) : end - expected;
}

} // namespace

NamedLines applyPhaseRules(ProgramLog& log, const QStringList& rules, const LoadProgress* progress)
{
    constexpr size_t mostNamedLines = 100'000;
    NamedLines named;
    if (rules.isEmpty())
        return named;
    RuleMatcher matcher(log, rules);
    // A rule that matches every step renames them. One that picks some, such as "step 100 ", begins a phase there.
    std::vector<NamedLine> ofSteps;
    size_t steps = 0;
    for (size_t place = 0; place < log.size(); ++place) {
        throwIfStopped(progress);
        const bool isStep = log.roles[place] == ProgramLog::Role::Step;
        steps += size_t(isStep);
        if (const QString* name = matcher.nameOf(place))
            (isStep ? ofSteps : named.lines).push_back({quint32(place), *name});
    }
    if (!ofSteps.empty() && size_t(std::ranges::count(ofSteps, ofSteps.front().name, &NamedLine::name)) == steps)
        named.stepName = ofSteps.front().name;
    else
        named.namesSomeSteps = !ofSteps.empty();
    for (const NamedLine& line : named.lines)
        log.roles[line.place] = ProgramLog::Role::Boundary;
    if (named.namesSomeSteps)
        std::ranges::move(ofSteps, std::back_inserter(named.lines));
    std::ranges::sort(named.lines, {}, &NamedLine::place);
    // Several ranks print the same line.
    const auto repeats = std::ranges::unique(named.lines, [&](const NamedLine& first, const NamedLine& next) {
        return first.name == next.name && log.times[next.place] - log.times[first.place] < 1;
    });
    named.lines.erase(repeats.begin(), repeats.end());
    if (named.lines.size() > mostNamedLines)
        throw Error(u"over %1 lines begin a phase; give narrower patterns"_s.arg(fixedNumber(mostNamedLines, 0)));
    named.unmatchedRules = matcher.unusedRules();
    return named;
}

void findStepStarts(ProgramLog& log, const std::vector<quint32>& places, const std::vector<NamedLine>& named)
{
    if (places.empty())
        return;
    const double secondsOfEach = usualStep(log.stepEnds) / log.advances[places.size() / 2];
    const Column::Window ends(log.stepEnds);
    Values starts(places.size());
    auto next = named.begin();
    for (size_t step = 0; step < places.size(); ++step) {
        const NamedLine* open = nullptr;
        for (; next != named.end() && next->place < places[step]; ++next)
            open = log.roles[next->place] == ProgramLog::Role::Step ? open : &*next;
        starts[step] = step > 0 && !open ? ends[step - 1]
                                         : startAfterBreak(log, places[step], secondsOfEach * log.advances[step], open);
    }
    log.stepStarts = std::move(starts);
}

std::vector<Span> stepSpans(const ProgramLog& log, const QString& name, size_t most)
{
    const auto together = int(log.stepEnds.size() / most + 1);
    std::vector<Span> spans;
    forEachSample(log.stepStarts, log.stepEnds, 0, log.stepEnds.size(), [&](size_t, double start, double end) {
        if (spans.empty() || spans.back().count == together || spans.back().time.high < start) {
            spans.push_back({name, {start, end}});
        } else {
            spans.back().time.high = end;
            ++spans.back().count;
        }
    });
    return spans;
}

std::vector<Event> phaseEvents(const ProgramLog& log, const std::vector<Span>& steps,
                               const std::vector<NamedLine>& named)
{
    std::vector<Event> events;
    events.reserve(named.size() + steps.size() + 1);
    for (const NamedLine& line : named)
        events.push_back({line.name, log.times[line.place]});
    for (size_t step = 0; step < steps.size(); ++step) {
        const Range time = steps[step].time;
        events.push_back({.name = steps[step].name, .time = time.low, .count = steps[step].count});
        const bool isLast = step + 1 == steps.size();
        double next = isLast ? std::numeric_limits<double>::infinity() : steps[step + 1].time.low;
        const std::span beginnings = std::span(events).first(named.size());
        if (const auto phase = std::ranges::lower_bound(beginnings, time.high, {}, &Event::time);
            phase != beginnings.end())
            next = std::min(next, phase->time);
        if (next - time.high > 0.05 * time.span() / steps[step].count)
            events.push_back({isLast ? u"(end)"_s : u"(between)"_s, time.high});
    }
    std::ranges::stable_sort(events, {}, &Event::time);
    return events;
}

} // namespace hws
