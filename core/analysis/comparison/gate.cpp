#include "core/analysis/comparison/gate.h"

namespace hws {
namespace {

[[noreturn]] void refuseGate(const ComparedSide::Member& member, const QString& reason)
{
    const QString file = member.run->sources.size() == 1 ? member.run->sources.front().path : member.label;
    throw Error(file, 0, u"the limit cannot be checked: "_s + reason);
}

void requireWholeFigure(const Comparison& comparison, size_t side, const ComparisonLimit& limit)
{
    // A stage that ended is whole, but it is no evidence where the pipeline broke. Other phases know their run's
    // doubts.
    const bool hasStages = !comparison.sides()[side].members.front().run->stages.empty();
    if (const std::optional<ComparisonDoubt> doubt = comparison.doubt(side, std::nullopt, Quantity::Time);
        doubt && (hasStages || !limit.phase))
        refuseGate(*doubt->member, doubt->reason);
    const ComparedSide::Member* lacking = comparison.memberWithout(side, limit.phase, limit.quantity);
    if (lacking && limit.phase) {
        const QStringList names = Comparison({ComparedSide{{*lacking}}}).phaseNames();
        if (!names.contains(*limit.phase))
            refuseGate(*lacking,
                       u"there is no phase \"%1\"; %2"_s.arg(
                           *limit.phase, names.isEmpty() ? u"the run has none"_s : u"it has "_s + listText(names, 20)));
    }
    if (const std::optional<ComparisonDoubt> doubt = comparison.doubt(side, limit.phase, limit.quantity))
        refuseGate(*doubt->member, doubt->reason);
    if (const QuantityRow& row = rowOf(limit.quantity); lacking && !row.isGiven(lacking->factors.of(limit.phase)))
        refuseGate(*lacking, u"a limit on %1 needs %2%3"_s.arg(row.key, row.option,
                                                               limit.phase ? u" for that phase"_s : QString()));
    if (lacking) {
        const QuantityRow& row = rowOf(limit.quantity);
        const QString subject = limit.phase ? u"the phase \"%1\""_s.arg(*limit.phase) : u"the run"_s;
        refuseGate(*lacking, row.absence.isEmpty() ? u"no %1 was recorded for %2"_s.arg(row.key, subject)
                                                   : row.absence.arg(subject));
    }
    if (const ComparedSide::Member* tooShort = comparison.memberTooShort(side, limit.phase);
        tooShort && limit.quantity != Quantity::Time)
        refuseGate(*tooShort, u"%1 is too short for the power sensor to tell its energy; limit a longer one"_s.arg(
                                  limit.phase ? u"the phase \"%1\""_s.arg(*limit.phase) : u"the range"_s));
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
            if (!comparison.hasPhase(name))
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
        for (size_t side = 0; side < comparison.sides().size(); ++side)
            requireWholeFigure(comparison, side, limit);
        for (size_t side = 1; side < comparison.sides().size(); ++side) {
            const FigureChange change = comparison.change(side, limit.phase, limit.quantity);
            if (!change.percent)
                refuseGate(comparison.sides().front().members.front(),
                           u"the baseline's %1 is 0, so a change has no percentage"_s.arg(rowOf(limit.quantity).key));
            // Without an interval, a mean must not hide a regression behind an unlike run.
            const double worst =
                comparison.changeBetweenUnlikeRuns(side, limit.phase, limit.quantity).value_or(*change.percent);
            checks.push_back(
                {limit, change, judge(change.interval.value_or(Range{*change.percent, worst}), limit.percent)});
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
