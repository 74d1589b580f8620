#include "core/sheets/comment.h"

#include "core/analysis/comparison/sweep.h"
#include "core/model/device_name.h"
#include "core/sheets/comparison_sentences.h"
#include "core/sheets/sheet_text.h"
#include "core/sheets/sweep_boxes.h"
#include "core/workspace/settings/table.h"

#include <cmath>

namespace hws {
namespace {

QString commentHeading(const Comparison& comparison, const std::vector<LimitCheck>& checks)
{
    const std::vector<ComparedSide>& sides = comparison.sides();
    const QString subject = u"%1 against %2"_s.arg(
        sides.size() == 2 ? sideTitle(sides[1]) : countText(std::ssize(sides) - 1, u"other"_s), sideTitle(sides[0]));
    const std::optional<Verdict> verdict = overallVerdict(checks);
    return verdict ? verdictName(*verdict).toUpper() + u": "_s + subject : subject;
}

QString limitSentence(const Comparison& comparison, const LimitCheck& check)
{
    const QuantityRow& row = rowOf(check.limit.quantity);
    const QString run =
        comparison.sides().size() > 2 ? u" in "_s + comparison.sides()[check.change.side].spokenName() : QString();
    return u"%1: %2 of %3%4 %5, against a limit of %6"_s.arg(
        verdictName(check.verdict), row.title, check.limit.phase.value_or(u"the whole run"_s), run,
        changeCell(check.change).text, row.changeText(check.limit.percent));
}

/// The mean over the runs of each device that counts, by its name.
std::map<QString, double> energiesOfDevices(const ComparedSide& side)
{
    std::map<QString, double> joules;
    for (const ComparedSide::Member& member : side.members) {
        for (size_t index = 0; index < member.run->samplers.size(); ++index) {
            if (const SamplerSummary& figures = member.summary->samplers[index]; figures.isCounted && figures.energy)
                joules[deviceName(member.run->samplers[index])] += *figures.energy / double(side.members.size());
        }
    }
    return joules;
}

/// Empty where the energy did not change, or the two sides have other devices.
QString changeByDevices(const Comparison& comparison)
{
    constexpr double leastPercent = 1;
    constexpr double alikeWithinPoints = 3;
    constexpr qsizetype mostNamed = 4;
    struct DeviceChange {
        QString name;
        double joules = 0;
        double percent = 0;
    };
    const FigureChange whole = comparison.change(1, std::nullopt, Quantity::Energy);
    const std::map<QString, double> before = energiesOfDevices(comparison.sides()[0]);
    const std::map<QString, double> after = energiesOfDevices(comparison.sides()[1]);
    if (!whole.isComplete() || whole.isWithinNoise() || std::abs(whole.percent.value_or(0)) < leastPercent ||
        before.size() < 2 || before.size() != after.size())
        return {};
    std::vector<DeviceChange> changes;
    for (const auto& [device, joules] : before) {
        if (!after.contains(device) || joules <= 0)
            return {};
        changes.push_back({device, after.at(device) - joules, 100 * (after.at(device) / joules - 1)});
    }
    const auto [lowest, highest] = std::ranges::minmax(changes, {}, &DeviceChange::percent);
    if (highest.percent - lowest.percent <= alikeWithinPoints)
        return u"Every device changed alike."_s;
    std::ranges::stable_sort(changes, std::greater(), [](const DeviceChange& each) { return std::abs(each.joules); });
    QStringList phrases;
    for (const DeviceChange& change : changes) {
        if (std::abs(change.percent) >= leastPercent)
            phrases << change.name + u' ' + changeText(change.percent);
    }
    return u"Devices that changed: %1."_s.arg(listText(phrases, mostNamed));
}

void addSentencesOf(Sentences& sentences, const Box& box, size_t most)
{
    if (const auto* more = std::get_if<Sentences>(&box.content))
        std::copy_n(more->sentences.begin(), std::min(most, more->sentences.size()),
                    std::back_inserter(sentences.sentences));
}

} // namespace

QString comparisonComment(const Workspace& workspace, const std::vector<LimitCheck>& checks, const Sheet& details)
{
    constexpr size_t mostLimits = 5;
    constexpr size_t mostDifferences = 6;
    const Sides sides = sidesOf(workspace);
    const Comparison comparison(sides.sides, Comparison::Phases::ByFamily);
    std::vector<LimitCheck> worstFirst = checks;
    std::ranges::stable_sort(worstFirst, std::greater(), &LimitCheck::verdict);
    Sentences sentences;
    for (const LimitCheck& check : std::span(worstFirst).first(std::min(checks.size(), mostLimits)))
        sentences.sentences.push_back({limitSentence(comparison, check)});
    const Sweep sweep = sweepOf(comparison, workspace.settings.value(setting::maxSlowdown));
    addSentencesOf(sentences, sweepBox(sweep, sides, comparison), 2);
    const Box differences = keyDifferencesBox(comparison);
    addSentencesOf(sentences, differences, mostDifferences);
    if (const QString devices = sides.sides.size() == 2 ? changeByDevices(comparison) : QString(); !devices.isEmpty())
        sentences.sentences.push_back({devices});
    return sheetAsMarkdown(commentHeading(comparison, checks), {Box{{}, std::move(sentences), differences.footnote}}) +
           u"\n<details>\n<summary>Details</summary>\n\n"_s +
           sheetAsMarkdown(u"Comparison with "_s + sides.sides.front().spokenName(), details) + u"\n</details>\n"_s;
}

} // namespace hws
