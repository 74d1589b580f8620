#include "core/sheets/ledger/ledger_advice.h"

#include "core/analysis/findings/run_findings.h"
#include "core/analysis/logged_work.h"
#include "core/model/device_name.h"
#include "core/model/time_text.h"
#include "core/sheets/ledger/ledger_sentences.h"

#include <cmath>

namespace hws {
namespace {

QString momentText(double seconds)
{
    return timeText(std::round(seconds));
}

QString adviceOnStalls(const Run& run, const Ledger& ledger)
{
    constexpr qint64 fewestToRecur = 3;
    const Ledger::Entry& stalls = ledger[LedgerPart::Stall];
    QString when = u"The %1 %2 from %3"_s.arg(stalls.count == 1 ? u"stall lasts"_s : u"longest stall lasts"_s,
                                              roughTime(stalls.longest.span()), momentText(stalls.longest.low));
    if (stalls.count >= fewestToRecur) {
        const double length = stalls.seconds / double(stalls.count);
        if (length < 1.5 * ledger.slotSeconds)
            return u"Most stalls are a single reading, which cannot show how long they last or how often they come: log at least once a second."_s;
        when = u"On average a stall comes every %1 and lasts %2"_s.arg(
            roughTime((stalls.extent.span() - length) / double(stalls.count - 1)), roughTime(length));
    }
    if (stalls.after && !stalls.after->isStep)
        return u"%1. Do what follows “%2” less often, or in the background."_s.arg(when, stalls.after->gist);
    if (!stalls.waitsFor.empty())
        return u"%1, with %2 at rest: it looks like work that one rank does alone, such as saving a checkpoint, so try doing that less often or in the background."_s
            .arg(when, deviceListText(run.samplers, stalls.waitsFor));
    if (stalls.isMostlyWaiting())
        return u"%1, and a different GPU rests each time: it looks like ranks that wait for each other's data, so look at the loading."_s
            .arg(when);
    return u"%1: it looks like waiting for data, for a save or for the next task, so see what the job does then, and overlap that with the work."_s
        .arg(when);
}

bool isThrottled(const OpenRun& run, const std::vector<size_t>& samplers)
{
    return std::ranges::any_of(findInRun(run).findings, [&](const Finding& finding) {
        return finding.kind == Finding::Kind::Throttling && std::ranges::any_of(samplers, [&](size_t sampler) {
                   return std::ranges::count(finding.devices, run.run->samplers[sampler].device) > 0;
               });
    });
}

QString adviceOnImbalance(const OpenRun& run)
{
    const Ledger& ledger = run.summary->ledger;
    const Ledger::Entry& entry = ledger[LedgerPart::Imbalance];
    const QString names = deviceListText(run.run->samplers, entry.waitsFor);
    if (!entry.waitsFor.empty() && isThrottled(run, entry.waitsFor))
        return u"The others wait for %1, and the findings show throttling there: check its cooling and its power limit."_s
            .arg(names);
    if (!entry.waitsFor.empty())
        return u"The others wait for %1: it looks like a slower GPU or a larger share of the work, so move its rank to another GPU to tell which."_s
            .arg(names);
    if (entry.isMostlyWaiting())
        return u"The GPUs take turns at waiting: it looks like uneven work, so try batches or stages of a more equal size."_s;
    return u"If these %1s belong to one job, try spreading its work more evenly; if they run different jobs, this is only idle time."_s
        .arg(judgedNoun(ledger));
}

QString adviceOnUnused(const Ledger& ledger)
{
    const QString noun = judgedNoun(ledger);
    if (ledger[LedgerPart::Work].joules <= 0)
        return u"No %1 worked in this recording: check that it covers the job, and that the job uses a %1."_s.arg(noun);
    return u"If the job was given the unused %1s, ask for fewer or spread the work over them; if not, leave them out with --device."_s
        .arg(noun);
}

bool isMostlyOutside(const Ledger::Entry& entry, LedgerPart part, const Phase& job)
{
    const Range time{job.start, job.start + job.duration.value_or(0)};
    return (part == LedgerPart::StartUp || part == LedgerPart::Tail) &&
           entry.extent.overlap(time) < entry.extent.span() / 2;
}

} // namespace

QString adviceOn(const OpenRun& run, LedgerPart part)
{
    const Ledger& ledger = run.summary->ledger;
    // Only the whole run can show what the ends of a range are.
    if (ledger.isOfRange && part != LedgerPart::Stall && part != LedgerPart::Imbalance)
        return {};
    if (const Phase* job = jobInLongerRecording(*run.run, *run.summary);
        job && isMostlyOutside(ledger[part], part, *job))
        return u"The logger ran %1 the job's log: give --range job to measure the job alone."_s.arg(
            part == LedgerPart::Tail ? u"on after the end of"_s : u"before the start of"_s);
    switch (part) {
    case LedgerPart::Unused:
        return adviceOnUnused(ledger);
    case LedgerPart::StartUp:
        return u"The work begins at %1: if the job ran before that, it looks like loading or compiling, which a cache may shorten; if only the logger did, measure from there."_s
            .arg(momentText(ledger[part].extent.high));
    case LedgerPart::Stall:
        return adviceOnStalls(*run.run, ledger);
    case LedgerPart::Imbalance:
        return adviceOnImbalance(run);
    case LedgerPart::Tail:
        return u"The work ends at %1: if the logger outlived the job, measure up to there; if the job ran on, let it give up its %2s sooner."_s
            .arg(momentText(ledger[part].extent.low), judgedNoun(ledger));
    case LedgerPart::Work:
    case LedgerPart::Other:
        break;
    }
    return {};
}

} // namespace hws
