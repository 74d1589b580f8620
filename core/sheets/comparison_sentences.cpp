#include "core/sheets/comparison_sentences.h"

#include <cmath>

namespace hws {
namespace {

using Tone = Sentences::Tone;

bool isWithinNoise(const Change& change)
{
    return change.interval && change.interval->contains(0);
}

QString changePhrase(const Change& change, double percent)
{
    const bool isTime = change.quantity == Quantity::Time;
    if (std::abs(percent) < 0.05)
        return isTime ? u"the same time"_s : u"the same energy"_s;
    const QString lower = isTime ? u"faster"_s : u"less energy"_s;
    const QString higher = isTime ? u"slower"_s : u"more energy"_s;
    const QString phrase = quantityText(std::abs(percent), u"%"_s) + u' ' + (percent < 0 ? lower : higher);
    return isWithinNoise(change) ? phrase + u" (within the noise)"_s : phrase;
}

Sentences::Sentence sentenceOfTwo(const Comparison& comparison, const std::optional<QString>& phase)
{
    QStringList phrases;
    bool isBetter = false;
    bool isWorse = false;
    for (const Quantity quantity : {Quantity::Time, Quantity::Energy}) {
        const Change change = comparison.change(1, phase, quantity);
        if (!change.percent)
            continue;
        phrases.append(changePhrase(change, *change.percent));
        isBetter |= *change.percent <= -1 && !isWithinNoise(change);
        isWorse |= *change.percent >= 1 && !isWithinNoise(change);
    }
    const Tone direction = isBetter ? Tone::Good : Tone::Bad;
    return {phrases.join(u", "_s), isBetter == isWorse ? Tone::Neutral : direction};
}

Sentences::Sentence sentenceOfMany(const Comparison& comparison, const std::optional<QString>& phase)
{
    QStringList phrases;
    for (const Quantity quantity : {Quantity::Time, Quantity::Energy}) {
        const std::optional<Spread> spread = comparison.spread(phase, measureOf(quantity));
        if (!spread || spread->lowest == spread->highest)
            continue;
        const QString pattern = quantity == Quantity::Time ? u"%1 is fastest and %2 slowest, %3 apart"_s
                                                           : u"%1 uses the least energy and %2 the most, %3 apart"_s;
        phrases.append(pattern.arg(comparison.sides()[spread->lowest].label(),
                                   comparison.sides()[spread->highest].label(), quantityText(spread->percent, u"%"_s)));
    }
    return {phrases.join(u"; "_s)};
}

QString noiseFootnote(const Comparison& comparison)
{
    const std::vector<ComparedSide>& sides = comparison.sides();
    const auto isRepeated = [](const ComparedSide& side) { return side.members.size() > 1; };
    const QString subject =
        sides.size() == 2 ? u"%1 against the baseline %2. "_s.arg(sides[1].label(), sides[0].label()) : QString();
    if (isRepeated(sides.front()) && std::any_of(sides.begin() + 1, sides.end(), isRepeated))
        return subject + u"Figures are means over the repeats, and intervals are 95% Welch intervals."_s;
    return subject + u"The noise is unknown: it takes two or more runs on each side to tell a change from chance."_s;
}

} // namespace

Box keyDifferencesBox(const Comparison& comparison)
{
    std::vector<std::optional<QString>> phases{std::nullopt};
    for (const KeyDifference& difference : comparison.keyDifferences()) {
        if (std::ranges::find(phases, difference.phase) == phases.end())
            phases.emplace_back(difference.phase);
    }
    Sentences sentences;
    for (const std::optional<QString>& phase : phases) {
        Sentences::Sentence sentence =
            comparison.sides().size() == 2 ? sentenceOfTwo(comparison, phase) : sentenceOfMany(comparison, phase);
        if (sentence.text.isEmpty())
            continue;
        sentence.text.prepend(phase.value_or(u"Whole run"_s) + u": "_s);
        if (phase && comparison.isTooShort(*phase))
            sentence = {sentence.text + u" (too short to trust)"_s, Tone::Doubt};
        sentences.sentences.push_back(std::move(sentence));
    }
    if (phases.size() == 1 && !comparison.phaseNames().isEmpty())
        sentences.sentences.push_back({u"No phase that the runs share differs by 5% or more."_s});
    return {u"Key differences"_s, sentences, noiseFootnote(comparison)};
}

Box limitsBox(const Comparison& comparison, const std::vector<LimitCheck>& checks)
{
    Table table{{u"Run"_s, u"Phase"_s, u"Quantity"_s, u"Change"_s, u"Limit"_s, u"Verdict"_s}};
    for (const auto& [limit, change, verdict] : checks)
        table.rows.push_back({{{comparison.sides()[change.side].label()},
                               {limit.phase.value_or(u"Whole run"_s)},
                               {quantityName(limit.quantity)},
                               {changeWithInterval(change), change.percent},
                               {exactNumber(limit.percent) + u'%', limit.percent},
                               {verdictName(verdict)}}});
    const std::optional<Verdict> verdict = overallVerdict(checks);
    return {u"Verdict: "_s + (verdict ? verdictName(*verdict) : dash()), table,
            verdict == Verdict::Inconclusive ? u"The interval reaches across the limit; more repeats would narrow it."_s
                                             : QString()};
}

QString changeWithInterval(const Change& change)
{
    if (!change.interval)
        return changeText(change.percent);
    return u"%1 (%2 to %3)"_s.arg(changeText(change.percent), changeText(change.interval->low),
                                  changeText(change.interval->high));
}

} // namespace hws
