#include "core/workspace/answers.h"

#include "core/analysis/occurrences.h"
#include "core/analysis/phases.h"
#include "core/model/parallel.h"
#include "core/workspace/settings/table.h"

namespace hws {
namespace {

/// What one device would have used at its idle power.
struct IdleShare {
    double watts = 0;
    double ofRun = 0;
    QHash<QString, double> ofPhases;
    QString problem;
};

/// `range` is in the sampler's own time; without one, `idle` names a phase or a span.
IdleShare idleShareOf(const Sampler& sampler, const QString& idle, std::optional<Range> range)
{
    const std::vector<PhaseStretch> stretches = phaseStretches(sampler);
    const Range sampled = sampler.sampledRange().value_or(Range());
    std::vector<Range> idling;
    if (range)
        idling.push_back({std::max(range->low, sampled.low), std::min(range->high, sampled.high)});
    // The phases come first, and keep a name that a span has too.
    const auto first = range ? stretches.end() : std::ranges::find(stretches, idle, &PhaseStretch::name);
    for (const PhaseStretch& stretch : std::span(first, stretches.end())) {
        if (stretch.name == idle && stretch.isSpan == first->isSpan)
            idling.push_back(stretch.range);
    }
    if (idling.empty() || idling.front().span() < 0)
        return {.problem = ofDevice(sampler, u"it has no samples there"_s)};
    const Phase quiet = figuresOf(sampler, energyCurve(sampler), idling);
    if (!quiet.completeness.energyDoubt.isEmpty())
        return {.problem = quiet.completeness.energyDoubt};
    const std::optional<double> watts = quiet.meanPower();
    if (!watts)
        return {.problem = ofDevice(sampler, u"its power is unknown there"_s)};
    IdleShare share{*watts, *watts * sampled.span()};
    QSet<QString> partsOfRun;
    for (const PhaseStretch& stretch : stretches) {
        if (!stretch.isSpan)
            partsOfRun.insert(stretch.name);
        // The phases come first, and keep a name that a span has too.
        if (!stretch.isSpan || !partsOfRun.contains(stretch.name))
            share.ofPhases[stretch.name] += *watts * stretch.range.span();
    }
    return share;
}

/// Gives the problem, if there is one.
QString subtractIdle(Answers& answers, const OpenRun& open, const TimeAxis& axis, const QString& idle)
{
    const RunSummary& summary = *open.summary;
    const std::optional<Range> range = answers.phases.contains(idle) ? std::nullopt : parseTimeRange(idle);
    if (!range && !answers.phases.contains(idle))
        return u"it is neither a phase of the run nor FROM:TO in seconds"_s;
    if (summary.devicesInEnergy() == 0 || !summary.energy)
        return u"the run has no energy over time"_s;
    std::vector<IdleShare> shares(open.run->samplers.size());
    parallelFor(shares.size(), [&](size_t index) {
        const Sampler& sampler = open.run->samplers[index];
        if (summary.samplers[index].isCounted && summary.samplers[index].energy)
            shares[index] =
                idleShareOf(sampler, idle, range ? std::optional(range->shifted(-axis.offset(sampler))) : std::nullopt);
    });
    const PhaseFamilies families(summary.phases);
    IdleShare total;
    for (const IdleShare& share : shares) {
        if (!share.problem.isEmpty())
            return share.problem;
        total.watts += share.watts;
        total.ofRun += share.ofRun;
        for (auto phase = share.ofPhases.cbegin(); phase != share.ofPhases.cend(); ++phase) {
            total.ofPhases[phase.key()] += *phase;
            if (const QString family = families.of(phase.key()); family != phase.key())
                total.ofPhases[family] += *phase;
        }
    }
    answers.idlePower = total.watts;
    answers.whole.aboveIdle = *summary.energy - total.ofRun;
    for (auto phase = answers.phases.begin(); phase != answers.phases.end(); ++phase) {
        if (const std::optional<double> energy = phase->energy)
            phase->aboveIdle = *energy - total.ofPhases.value(phase.key());
    }
    return {};
}

} // namespace

Answers answersOf(const OpenRun& run, const TimeAxis& axis, const Settings& settings)
{
    Answers answers;
    if (!settings.has(setting::idle) && !settings.has(setting::work))
        return answers;
    const RunSummary& summary = *run.summary;
    answers.whole = {summary.energy, summary.completeness.energyDoubt};
    for (const std::vector<Phase>* phases : {&summary.spans, &summary.shownPhases, &summary.phases}) {
        for (const Phase& phase : *phases)
            answers.phases.insert(phase.name, {phase.energy, phase.completeness.energyDoubt});
    }
    const QString idle = settings.value(setting::idle);
    if (const QString problem = idle.isEmpty() ? QString() : subtractIdle(answers, run, axis, idle); !problem.isEmpty())
        answers.problems << u"\"%1\" gives no idle power: %2"_s.arg(idle, problem);
    for (const QString& text : settings.texts(setting::work)) {
        const std::optional<Work> work = parseWork(text);
        if (!work || (work->phase && !answers.phases.contains(*work->phase)))
            answers.problems << u"the work \"%1\" names no phase of the run"_s.arg(text);
        else
            (work->phase ? answers.phases[*work->phase] : answers.whole).work = work;
    }
    return answers;
}

QString evidentIdlePhase(const RunSummary& summary)
{
    for (const std::vector<Phase>* phases : {&summary.phases, &summary.spans}) {
        for (const Phase& phase : *phases) {
            if (phase.energy && phase.name.compare(u"idle", Qt::CaseInsensitive) == 0)
                return phase.name;
        }
    }
    return {};
}

void requireAnswers(const Workspace& workspace, const TimeAxis& axis)
{
    for (const OpenRun* run : workspace.selectedRuns()) {
        if (const QStringList problems = answersOf(*run, axis, workspace.settings).problems; !problems.isEmpty())
            throw Error(run->label, 0, problems.first());
    }
}

} // namespace hws
