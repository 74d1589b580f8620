#include "core/analysis/gate.h"

namespace hws {
namespace {

[[noreturn]] void refuseGate(const ComparedSide::Member& member, qint64 line, const QString& reason)
{
    const QString file = member.run->sources.size() == 1 ? member.run->sources.front().path : member.label;
    throw Error(file, line, u"the limit cannot be checked: "_s + reason);
}

void requireWholeRun(const ComparedSide::Member& member)
{
    const QString status = runStatus(*member.run);
    if (!status.isEmpty() && status != u"ok")
        refuseGate(member, 0, u"a stage has the status \"%1\"; run it again"_s.arg(status));
    for (const Warning& warning : member.summary->warnings) {
        if (warning.losesData() || warning.kind == WarningKind::Unfinished)
            throw Error(warning.file, warning.line, u"the limit cannot be checked: "_s + warning.message);
    }
}

void requireFigure(const ComparedSide::Member& member, const ComparisonLimit& limit)
{
    const Comparison alone({ComparedSide{{member}}});
    if (limit.phase && !alone.phaseNames().contains(*limit.phase))
        refuseGate(member, 0,
                   u"there is no phase \"%1\"; %2"_s.arg(
                       *limit.phase, alone.phaseNames().isEmpty() ? u"the run has none"_s
                                                                  : u"it has "_s + listText(alone.phaseNames(), 20)));
    const QString subject = limit.phase ? u"the phase \"%1\""_s.arg(*limit.phase) : u"the run"_s;
    if (!alone.completed(0, limit.phase))
        refuseGate(member, 0, subject + u" did not run to its end"_s);
    if (!alone.mean(0, limit.phase, measureOf(limit.quantity)))
        refuseGate(member, 0, u"no %1 was recorded for %2"_s.arg(quantityName(limit.quantity), subject));
    const auto lacksTime = [](const Phase& stage) { return !stage.duration && stage.completed(); };
    if (!limit.phase && !member.run->statedDuration && std::ranges::any_of(member.run->stages, lacksTime))
        refuseGate(member, 0, u"there is no total time, and a stage has no wall time to add to one"_s);
}

/// Energy that went unmeasured would count as saved.
void requireWholeEnergy(const ComparedSide::Member& member, const ComparedSide::Member& baseline)
{
    const RunSummary& summary = *member.summary;
    const auto lacksReading = [](const SamplerSummary& each) {
        return each.isCounted && each.readsZero && !each.energy;
    };
    if (std::ranges::any_of(summary.samplers, lacksReading))
        refuseGate(member, 0, u"a device gave no power reading, so its energy is missing"_s);
    const auto partial = std::ranges::find(summary.warnings, WarningKind::PartialEnergy, &Warning::kind);
    if (partial != summary.warnings.end())
        refuseGate(member, partial->line, partial->message);
    if (summary.energyScope != baseline.summary->energyScope)
        refuseGate(member, 0,
                   u"its energy is that of %1, and the baseline's that of %2"_s.arg(summary.energyScope,
                                                                                    baseline.summary->energyScope));
    if (summary.devicesInEnergy() < baseline.summary->devicesInEnergy())
        refuseGate(
            member, 0,
            u"its energy covers %1, and the baseline's %2; narrow both with --device or --rank if that is meant"_s.arg(
                countText(summary.devicesInEnergy(), u"device"_s),
                QString::number(baseline.summary->devicesInEnergy())));
}

/// A limit on a stage holds for each of its occurrences.
std::vector<ComparisonLimit> forEachOccurrence(const Comparison& comparison, const std::vector<ComparisonLimit>& limits)
{
    const bool hasStages = !comparison.sides().front().members.front().run->stages.empty();
    std::vector<ComparisonLimit> all;
    for (const ComparisonLimit& limit : limits) {
        all.push_back(limit);
        for (int occurrence = 2; hasStages && limit.phase; ++occurrence) {
            const QString name = *limit.phase + u" #%1"_s.arg(occurrence);
            if (!comparison.phaseNames().contains(name))
                break;
            all.push_back({name, limit.quantity, limit.percent});
        }
    }
    return all;
}

Verdict judge(Range change, double limit)
{
    // A change of exactly the limit passes, whichever way the division rounds.
    const double allowed = limit + 1e-9;
    if (change.low > allowed)
        return Verdict::Fail;
    return change.high > allowed ? Verdict::Inconclusive : Verdict::Pass;
}

} // namespace

QString verdictName(Verdict verdict)
{
    if (verdict == Verdict::Inconclusive)
        return u"inconclusive"_s;
    return verdict == Verdict::Pass ? u"pass"_s : u"fail"_s;
}

std::vector<LimitCheck> checkLimits(const Comparison& comparison, const std::vector<ComparisonLimit>& limits)
{
    std::vector<LimitCheck> checks;
    for (const ComparisonLimit& limit : forEachOccurrence(comparison, limits)) {
        for (const ComparedSide& side : comparison.sides()) {
            for (const ComparedSide::Member& member : side.members) {
                requireWholeRun(member);
                requireFigure(member, limit);
                if (limit.quantity == Quantity::Energy)
                    requireWholeEnergy(member, comparison.sides().front().members.front());
            }
        }
        for (size_t side = 1; side < comparison.sides().size(); ++side) {
            const Change change = comparison.change(side, limit.phase, limit.quantity);
            if (!change.percent)
                refuseGate(
                    comparison.sides().front().members.front(), 0,
                    u"the baseline's %1 is 0, so a change has no percentage"_s.arg(quantityName(limit.quantity)));
            checks.push_back({limit, change,
                              judge(change.interval.value_or(Range{*change.percent, *change.percent}), limit.percent)});
        }
    }
    return checks;
}

std::optional<Verdict> overallVerdict(const std::vector<LimitCheck>& checks)
{
    if (checks.empty())
        return std::nullopt;
    return std::ranges::max_element(checks, {}, &LimitCheck::verdict)->verdict;
}

} // namespace hws
