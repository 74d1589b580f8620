#include "core/sheets/comparison_sentences.h"

#include "core/sheets/ledger/ledger_sentences.h"

#include <cmath>

namespace hws {
namespace {

using Tone = Sentences::Tone;

QString changePhrase(const FigureChange& change, double percent)
{
    const QuantityRow& row = rowOf(change.quantity);
    QString phrase = u"the same "_s + row.key;
    if (std::abs(percent) >= 0.05)
        phrase = quantityText(std::abs(percent), u"%"_s) + u' ' + (percent < 0 ? row.less : row.more);
    if (change.interval)
        phrase += u" (%1%2 to %3)"_s.arg(change.isWithinNoise() ? u"within the noise: "_s : QString(),
                                         changeText(change.interval->low), changeText(change.interval->high));
    return phrase;
}

Sentences::Sentence changeSentence(const Comparison& comparison, size_t side, const std::optional<QString>& phase)
{
    QStringList phrases;
    bool isBetter = false;
    bool isWorse = false;
    bool isDoubtful = false;
    const qint64 devices = comparison.devicesInEnergy(side);
    const qint64 usualDevices = comparison.devicesInEnergy(0);
    // The tables have the further quantities of each phase.
    for (const Quantity quantity : phase ? std::vector{Quantity::Time, Quantity::Energy} : comparison.quantities()) {
        const FigureChange change = comparison.change(side, phase, quantity);
        if (!change.isComplete() && (change.baseline || change.value)) {
            phrases.append(u"the %1 cannot be compared"_s.arg(rowOf(quantity).key));
            isDoubtful = true;
        } else if (change.percent && quantity == Quantity::Energy && devices != usualDevices) {
            phrases.append(u"%1, but of %2 against %3"_s.arg(
                changePhrase(change, *change.percent), countText(devices, u"device"_s), QString::number(usualDevices)));
            isDoubtful = true;
        } else if (change.percent) {
            phrases.append(changePhrase(change, *change.percent));
            isBetter |= *change.percent <= -1 && !change.isWithinNoise();
            isWorse |= *change.percent >= 1 && !change.isWithinNoise();
        }
    }
    Tone tone = Tone::Neutral;
    if (isDoubtful)
        tone = Tone::Doubt;
    else if (isBetter != isWorse)
        tone = isBetter ? Tone::Good : Tone::Bad;
    return {phrases.join(u", "_s), tone};
}

void addFailures(Sentences& sentences, const Comparison& comparison)
{
    constexpr size_t mostFailures = 8;
    for (size_t side = 0; side < comparison.sides().size() && sentences.sentences.size() < mostFailures; ++side) {
        if (const std::optional<ComparisonDoubt> time = comparison.doubt(side, std::nullopt, Quantity::Time))
            sentences.sentences.push_back({incompleteText(time->member->label, {time->reason}), Tone::Bad});
        else if (const std::optional<ComparisonDoubt> energy = comparison.doubt(side, std::nullopt, Quantity::Energy))
            sentences.sentences.push_back({incompleteText(energy->member->label, {{}, energy->reason}), Tone::Bad});
    }
}

/// What a phase adds to the change of the whole run, as a share of the baseline.
double weightOf(const Comparison& comparison, const QString& phase)
{
    double weight = 0;
    for (const Quantity quantity : {Quantity::Time, Quantity::Energy}) {
        const double whole = comparison.mean(0, std::nullopt, quantity).value_or(0);
        for (size_t side = 1; side < comparison.sides().size() && whole > 0; ++side)
            weight = std::max(weight, std::abs(comparison.mean(side, phase, quantity).value_or(0) -
                                               comparison.mean(0, phase, quantity).value_or(0)) /
                                          whole);
    }
    return weight;
}

/// For a phase that only one of the two has run through; else empty.
QString lonePhaseText(const Comparison& comparison, size_t side, const QString& phase)
{
    const bool isNew = !comparison.hasRunThrough(0, phase);
    if (isNew != comparison.hasRunThrough(side, phase))
        return {};
    const size_t owner = isNew ? side : 0;
    QStringList costs;
    for (const Quantity quantity : {Quantity::Time, Quantity::Energy}) {
        if (const Figure figure = comparison.figure(owner, phase, quantity); figure.value)
            costs << quantityText(figure.value, figure.unit);
    }
    return u"runs through only in %1%2"_s.arg(comparison.sides()[owner].spokenName(),
                                              costs.isEmpty() ? QString()
                                                              : u", where it takes "_s + costs.join(u" and "_s));
}

Sentences::Sentence phaseSentence(const Comparison& comparison, const QString& phase)
{
    constexpr size_t mostSidesNamed = 4;
    Sentences::Sentence sentence;
    QStringList parts;
    const size_t count = comparison.sides().size();
    for (size_t side = 1; side < std::min(count, mostSidesNamed + 1); ++side) {
        const QString lone = lonePhaseText(comparison, side, phase);
        sentence = {lone, Tone::Doubt};
        if (lone.isEmpty() && comparison.hasRunThrough(0, phase))
            sentence = changeSentence(comparison, side, phase);
        if (!sentence.text.isEmpty())
            parts << (count == 2 || !lone.isEmpty()
                          ? sentence.text
                          : u"%1 %2"_s.arg(comparison.sides()[side].spokenName(), sentence.text));
    }
    parts.removeDuplicates();
    if (parts.isEmpty())
        return {};
    const QString text = phase + u": "_s + parts.join(u"; "_s) + (count > mostSidesNamed + 1 ? u"; …"_s : QString());
    if (comparison.isTooShort(phase))
        return {text + u" (too short to trust)"_s, Tone::Doubt};
    return {text, count == 2 ? sentence.tone : Tone::Neutral};
}

void addPhases(Sentences& sentences, const Comparison& comparison, bool areAllWhole)
{
    constexpr size_t mostPhases = 12;
    QSet<QString> differing;
    for (const KeyDifference& difference : comparison.keyDifferences())
        differing.insert(difference.phase);
    std::vector<std::pair<double, QString>> weighed;
    size_t shared = 0;
    for (const QString& phase : comparison.partsOfRun()) {
        size_t owners = 0;
        for (size_t side = 0; side < comparison.sides().size(); ++side)
            owners += comparison.hasRunThrough(side, phase) ? 1 : 0;
        shared += owners > 1 ? 1 : 0;
        const double weight = weightOf(comparison, phase);
        if (differing.contains(phase) || (owners > 0 && owners < comparison.sides().size() && weight >= 0.005))
            weighed.emplace_back(weight, phase);
    }
    std::ranges::stable_sort(weighed, std::greater(), &std::pair<double, QString>::first);
    // A run without events is one phase.
    if (comparison.partsOfRun().size() > 1 && shared == 0)
        sentences.sentences.push_back({u"The runs share no phase."_s, Tone::Doubt});
    else if (comparison.partsOfRun().size() > 1 && weighed.empty() && areAllWhole)
        sentences.sentences.push_back({u"No phase differs by 5% or more."_s});
    for (size_t index = 0;
         index < std::min(weighed.size(), mostPhases) && !std::ranges::all_of(comparison.partsOfRun(), isStartPhase);
         ++index) {
        if (Sentences::Sentence sentence = phaseSentence(comparison, weighed[index].second); !sentence.text.isEmpty())
            sentences.sentences.push_back(std::move(sentence));
    }
    if (weighed.size() > mostPhases)
        sentences.sentences.push_back(
            {u"%1 more phases differ; the tables have all."_s.arg(weighed.size() - mostPhases)});
}

QString noiseFootnote(const Comparison& comparison)
{
    const std::vector<ComparedSide>& sides = comparison.sides();
    const auto isRepeated = [](const ComparedSide& side) {
        return side.members.size() > 1 || side.members.front().run->statedSpread;
    };
    if (isRepeated(sides.front()) && std::any_of(sides.begin() + 1, sides.end(), isRepeated))
        return u"Figures are means over the repeats, and intervals are 95% Welch intervals."_s;
    return u"The noise is unknown: it takes two or more runs on each side to tell a change from chance."_s;
}

QString changeWithInterval(const FigureChange& change)
{
    const QuantityRow& row = rowOf(change.quantity);
    if (!change.interval || !change.isComplete())
        return markedIfIncomplete(row.changeText(change.percent), change.percent ? change.doubt : QString());
    return u"%1 (%2 to %3)"_s.arg(row.changeText(change.percent), row.changeText(change.interval->low),
                                  row.changeText(change.interval->high));
}

} // namespace

QString sideTitle(const ComparedSide& side)
{
    return side.members.size() > 1 ? u"%1 (%2)"_s.arg(side.spokenName(), countText(std::ssize(side.members), u"run"_s))
                                   : side.spokenName();
}

Box keyDifferencesBox(const Comparison& comparison, AnswerStyle answer)
{
    constexpr size_t mostSidesInWords = 16;
    constexpr size_t mostExplained = 4;
    Sentences sentences;
    QString lead;
    bool areAllWhole = true;
    addFailures(sentences, comparison);
    const std::vector<ComparedSide>& sides = comparison.sides();
    // Nothing stands above a failure.
    const bool hasLead = answer == AnswerStyle::Leads && sides.size() == 2 && sentences.sentences.empty();
    for (size_t side = 1; side < std::min(sides.size(), mostSidesInWords); ++side) {
        Sentences::Sentence sentence = changeSentence(comparison, side, std::nullopt);
        areAllWhole &= sentence.tone != Tone::Doubt;
        // A setting that costs time or energy was chosen, and is no fault.
        if (answer == AnswerStyle::IsSweep && sentence.tone != Tone::Doubt)
            sentence.tone = Tone::Neutral;
        if (!sentence.text.isEmpty() && hasLead)
            lead = u"%1 against %2: %3"_s.arg(sides[1].spokenName(), sides[0].spokenName(), sentence.text);
        else if (!sentence.text.isEmpty())
            sentences.sentences.push_back(
                {(sides.size() == 2 ? u"Whole run"_s : sides[side].spokenName()) + u": "_s + sentence.text,
                 sentence.tone});
        if (const QString parts = changeByParts(comparison, side); !parts.isEmpty() && sides.size() <= mostExplained)
            sentences.sentences.push_back({parts});
    }
    if (sides.size() > mostSidesInWords)
        sentences.sentences.push_back({u"The table has %1 more runs."_s.arg(sides.size() - mostSidesInWords)});
    else if (answer != AnswerStyle::IsSweep)
        addPhases(sentences, comparison, areAllWhole);
    const QString subject = u"%1 against the baseline %2. "_s.arg(
        sides.size() == 2 ? sides[1].spokenName() : u"Each run"_s, sides[0].spokenName());
    return {.title = u"Key differences"_s,
            .content = sentences,
            .footnote = (lead.isEmpty() ? subject : QString()) + noiseFootnote(comparison),
            .lead = lead};
}

Box limitsBox(const Comparison& comparison, const std::vector<LimitCheck>& checks)
{
    Table table{{u"Run"_s, u"Phase"_s, u"Quantity"_s, u"Change"_s, u"Limit"_s, u"Verdict"_s}};
    for (const auto& [limit, change, verdict] : checks)
        table.rows.push_back({{{comparison.sides()[change.side].spokenName()},
                               {limit.phase.value_or(u"Whole run"_s)},
                               {rowOf(limit.quantity).key},
                               changeCell(change),
                               Table::Cell{.text = exactNumber(limit.percent) +
                                                   (rowOf(limit.quantity).changesInPoints ? u" points"_s : u"%"_s),
                                           .value = limit.percent,
                                           .unit = u"%"_s},
                               {verdictName(verdict)}}});
    const std::optional<Verdict> verdict = overallVerdict(checks);
    return {u"Verdict: "_s + (verdict ? verdictName(*verdict) : dash()), table,
            verdict == Verdict::Inconclusive
                ? u"The repeats reach across the limit; more of them, and more alike, would settle it."_s
                : QString()};
}

Table::Cell changeCell(const FigureChange& change)
{
    return {.text = changeWithInterval(change),
            .value = change.percent,
            .unit = u"%"_s,
            .isIncomplete = !change.isComplete(),
            .interval = change.isComplete() ? change.interval : std::nullopt};
}

} // namespace hws
