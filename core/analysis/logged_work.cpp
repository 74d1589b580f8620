#include "core/analysis/logged_work.h"

#include "core/analysis/occurrences.h"
#include "core/model/program_log.h"

namespace hws {
namespace {

QString whyNoFigure(const ProgramLog& log)
{
    QStringList names;
    for (const ProgramLog::Figure& figure : log.figures) {
        if (!figure.isRate())
            names << figure.name;
    }
    return names.isEmpty() ? u"the job's log has no steps with named numbers"_s
                           : u"the steps in the job's log have only "_s + listText(names, 20);
}

} // namespace

QString countLoggedWork(Work& work, const Run& run, const RunSummary& summary)
{
    if (!run.programLog || !summary.timelineSampler)
        return u"give a number, or the job's log with --events"_s;
    const ProgramLog& log = *run.programLog;
    const ProgramLog::Figure* figure = log.findAmount(work.figure);
    if (!figure)
        return whyNoFigure(log);
    const Values amounts = log.amountsOf(*figure);
    const double toLog = -log.shiftTo(run.samplers[*summary.timelineSampler]);
    const PhaseFamilies families(summary.phases);
    const auto isWanted = [&](const PhaseStretch& stretch) {
        return !work.phase || stretch.name == *work.phase || families.of(stretch.name) == *work.phase;
    };
    // The phases come first, and keep a name that a span has too.
    const auto first = std::ranges::find_if(summary.timeline, isWanted);
    work.amount = 0;
    for (const PhaseStretch& stretch : std::span(first, summary.timeline.end())) {
        if (isWanted(stretch) && stretch.isSpan == first->isSpan)
            work.amount += log.amountWithin(amounts, stretch.range.shifted(toLog));
    }
    work.unit = figure->unitOfWork();
    return work.amount > 0 ? QString() : u"no step has done any of it then"_s;
}

std::optional<Work> evidentWorkOf(const Run& run, const RunSummary& summary, const std::optional<QString>& phase)
{
    const ProgramLog::Figure* figure = run.programLog ? run.programLog->evidentWork() : nullptr;
    if (!figure)
        return std::nullopt;
    Work work{.phase = phase, .figure = figure->name};
    return countLoggedWork(work, run, summary).isEmpty() ? std::optional(work) : std::nullopt;
}

const Phase* jobInLongerRecording(const Run& run, const RunSummary& summary)
{
    // A run that was cut to a range, or to the job as it was recorded, is what the user has asked for.
    if (!summary.timelineSampler ||
        run.samplers[*summary.timelineSampler].hasInterpolatedEnds != std::pair(false, false))
        return nullptr;
    const auto job = std::ranges::find(summary.spans, jobSpanName(), &Phase::name);
    const bool isShorter =
        job != summary.spans.end() && job->energy && job->duration < 0.95 * summary.duration.value_or(0);
    return isShorter ? &*job : nullptr;
}

} // namespace hws
