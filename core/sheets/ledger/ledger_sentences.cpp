#include "core/sheets/ledger/ledger_sentences.h"

#include "core/analysis/ledger/power_levels.h"
#include "core/model/device_name.h"
#include "core/model/time_text.h"
#include "core/sheets/sheet.h"
#include "core/workspace/tracks/ledger_lanes.h"

#include <cmath>

namespace hws {
namespace {

/// "under 10% busy", or "under 120 W"
QString restingEvidence(const Ledger& ledger)
{
    if (ledger.restingWatts)
        return u"under %1 W"_s.arg(fixedNumber(*ledger.restingWatts, 0));
    return u"under %1% busy"_s.arg(exactNumber(restingPercent));
}

QString waitingClause(const Run& run, const Ledger& ledger, const Ledger::Entry& entry)
{
    return u"%1 spun, busy but at low power, while waiting for %2"_s.arg(countText(entry.waiters, judgedNoun(ledger)),
                                                                         deviceListText(run.samplers, entry.waitsFor));
}

QString stallClause(const Run& run, const Ledger& ledger)
{
    const Ledger::Entry& stalls = ledger[LedgerPart::Stall];
    if (!stalls.waitsFor.empty())
        return waitingClause(run, ledger, stalls);
    const QString noun = judgedNoun(ledger);
    if (stalls.isMostlyWaiting())
        return u"most %1s spun, busy but at low power"_s.arg(noun);
    if (stalls.waitingSeconds > 0.1 * stalls.deviceSeconds)
        return u"each %1 spun at low power or was %2"_s.arg(noun, restingEvidence(ledger));
    return u"%1 %2 was %3"_s.arg(ledger.devices.size() > 1 ? u"every"_s : u"the"_s, noun, restingEvidence(ledger));
}

/// ", each after “Saving checkpoint to …”"; or nothing. Where steps are short, any stall follows one.
QString causeClause(const Ledger::Entry& entry)
{
    if (!entry.after || entry.after->isStep)
        return {};
    const QString after = u"after “%1”"_s.arg(entry.after->gist);
    if (entry.count == 1)
        return u", "_s + after;
    if (entry.after->stretches == entry.count)
        return u", each "_s + after;
    return u", %1 of them %2"_s.arg(fixedNumber(double(entry.after->stretches), 0), after);
}

/// For a part that is not counted in stretches.
QString mostlyClause(const Ledger::Entry& entry)
{
    return entry.after && !entry.after->isStep ? u", much of it after “%1”"_s.arg(entry.after->gist) : QString();
}

QString partSentence(const Run& run, const Ledger& ledger, LedgerPart part)
{
    const Ledger::Entry& entry = ledger[part];
    const QString share = shareText(ledger.percentOf(part));
    const QString noun = judgedNoun(ledger);
    switch (part) {
    case LedgerPart::Unused:
        return u"%1 went into %2 that stayed %3 throughout: %4."_s.arg(
            share, countText(entry.count, noun), restingEvidence(ledger),
            deviceListText(run.samplers, ledger.unusedSamplers()));
    case LedgerPart::StartUp:
        if (ledger.isOfRange)
            return u"%1 came in the %2 before the first work in the range."_s.arg(share, roughTime(entry.seconds));
        return u"Start-up took %1, in the %2 before any work%3."_s.arg(share, roughTime(entry.seconds),
                                                                       mostlyClause(entry));
    case LedgerPart::Stall:
        return u"%1 went into %2, in which %3."_s.arg(share, countText(entry.count, u"stall"_s) + causeClause(entry),
                                                      stallClause(run, ledger));
    case LedgerPart::Imbalance:
        if (!entry.waitsFor.empty())
            return u"%1 went into imbalance%2, in which %3."_s.arg(share, mostlyClause(entry),
                                                                   waitingClause(run, ledger, entry));
        return u"%1 went into %2s that %3 while others worked%4."_s.arg(
            share, noun,
            entry.isMostlyWaiting() ? u"spun, busy but at low power,"_s : u"were "_s + restingEvidence(ledger),
            mostlyClause(entry));
    case LedgerPart::Tail:
        return u"%1 came in the %2 after the last work%3."_s.arg(
            share, roughTime(entry.seconds), ledger.isOfRange ? u" in the range"_s : mostlyClause(entry));
    case LedgerPart::Work:
    case LedgerPart::Other:
        break;
    }
    return {};
}

} // namespace

QString judgedNoun(const Ledger& ledger)
{
    return ledger.kind == DeviceKind::Gpu ? u"GPU"_s : u"CPU"_s;
}

QString shareText(double percent)
{
    return fixedNumber(percent, percent < largePartPercent || (percent > 99 && percent < 99.95) ? 1 : 0) + u'%';
}

QString roughTime(double seconds)
{
    if (seconds < 300)
        return timeText(std::round(seconds));
    return seconds < 7200 ? fixedNumber(seconds / 60, 0) + u" min"_s : fixedNumber(seconds / 3600, 1) + u" h"_s;
}

QString wasteSentence(const Ledger& ledger)
{
    const double percent = ledger.wastedPercent().value_or(0);
    const QString noun = judgedNoun(ledger);
    const bool isAlone = ledger.devices.size() == 1;
    if (percent == 0)
        return u"No waste shows: %1 %2 worked throughout."_s.arg(isAlone ? u"the"_s : u"every"_s, noun);
    const Figure wasted{Quantity::Energy, ledger.wastedJoules(), u"J"_s};
    const QString kilowattHours = kilowattHoursText(wasted);
    return u"%1%2 of the energy (%3) went into %4 not working."_s.arg(
        ledger.isHealthy() ? u"Little was wasted: "_s : QString(), shareText(percent),
        kilowattHours.isEmpty() ? figureText(wasted) : kilowattHours,
        isAlone ? u"a %1 that was"_s.arg(noun) : noun + u"s that were"_s);
}

QString ledgerAnswer(const Run& run, const Ledger& ledger)
{
    QStringList sentences{wasteSentence(ledger)};
    if (ledger.isHealthy())
        return sentences.first();
    for (const LedgerPart part : ledger.wasteByEnergy()) {
        // An unused GPU draws little, but somebody pays for its hours.
        if (sentences.size() == 1 || ledger.percentOf(part) >= largePartPercent || part == LedgerPart::Unused)
            sentences << partSentence(run, ledger, part);
    }
    // A share that follows the name of a GPU would read as its decimals.
    for (qsizetype index = 2; index < sentences.size(); ++index) {
        if (sentences[index].front().isDigit())
            sentences[index].prepend(u"Another "_s);
    }
    return sentences.join(u' ');
}

QString noLedgerSentence(const Ledger& ledger)
{
    return ledger.whyEmpty.isEmpty() ? QString()
                                     : u"Nothing can be said of what the GPUs wasted: %1."_s.arg(ledger.whyEmpty);
}

QString changeByParts(const Comparison& comparison, size_t side)
{
    constexpr double leastPercent = 1;
    const FigureChange change = comparison.change(side, std::nullopt, Quantity::Energy);
    if (!change.isComplete() || change.isWithinNoise() || std::abs(change.percent.value_or(0)) < leastPercent)
        return {};
    std::vector<std::pair<double, LedgerPart>> changes;
    bool hasWaste = false;
    for (const LedgerPart part : ledgerParts) {
        const std::optional<double> before = comparison.meanOfPart(0, part);
        const std::optional<double> after = comparison.meanOfPart(side, part);
        if (!before || !after)
            return {};
        hasWaste |= isWaste(part) && *before + *after > 0;
        if (std::abs(*after - *before) >= 0.05 * std::abs(*change.value - *change.baseline))
            changes.emplace_back(*after - *before, part);
    }
    if (!hasWaste)
        return {};
    std::ranges::stable_sort(changes, std::greater(), [](const auto& each) { return std::abs(each.first); });
    QStringList phrases;
    const Ledger& ledger = comparison.sides()[side].members.front().summary->ledger;
    for (const auto& [joules, part] : changes)
        phrases << u"%1 %2%3"_s.arg(part == LedgerPart::Other ? u"other devices"_s : partTitle(ledger, part).toLower(),
                                    joules > 0 ? u"+"_s : QString(), quantityText(joules, u"J"_s));
    return u"Where the energy changed: %1."_s.arg(phrases.join(u", "_s));
}

} // namespace hws
