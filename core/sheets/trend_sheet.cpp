#include "core/sheets/trend_sheet.h"

#include "core/model/time_text.h"
#include "core/workspace/charts/palette.h"
#include "core/workspace/tracks/lanes.h"

#include "core/sheets/comparison_sentences.h"

namespace hws {
namespace {

QString dayText(double date)
{
    return utcText(date).section(u'T', 0, 0);
}

/// The further quantities of a phase would only repeat its energy.
bool isShown(const History& history)
{
    return !history.phase || history.isRecorded();
}

/// Up to the neighbouring steps.
std::pair<std::vector<const OpenRun*>, std::vector<const OpenRun*>>
runsAround(const Trend& trend, const History& history, const LevelStep& step)
{
    const size_t first = &step == &history.steps.front() ? 0 : std::prev(&step)->first;
    const size_t end = &step == &history.steps.back() ? history.runs.size() : std::next(&step)->first;
    std::pair<std::vector<const OpenRun*>, std::vector<const OpenRun*>> sides;
    for (size_t place = first; place < end; ++place)
        (place < step.first ? sides.first : sides.second).push_back(trend.runs[history.runs[place]].run);
    return sides;
}

Link linkOfStep(const Trend& trend, const History& history, const LevelStep& step)
{
    const auto [before, after] = runsAround(trend, history, step);
    Link link{.run = after.front()->id};
    std::ranges::transform(before, std::back_inserter(link.before), &OpenRun::id);
    std::ranges::transform(after, std::back_inserter(link.after), &OpenRun::id);
    return link;
}

Box bothSidesBox(const Trend& trend, const History& history, const LevelStep& step)
{
    const auto sideOf = [](const std::vector<const OpenRun*>& runs, const QString& name) {
        ComparedSide side = ComparedSide::of(runs);
        side.groupName = name;
        side.isByMedian = true;
        return side;
    };
    const auto [before, after] = runsAround(trend, history, step);
    Box box = keyDifferencesBox(Comparison({sideOf(before, u"the runs before"_s), sideOf(after, u"the runs since"_s)},
                                           Comparison::Phases::ByFamily));
    box.title = u"The %1 since %2 against the %3 before"_s.arg(countText(std::ssize(after), u"run"_s),
                                                               after.front()->label, QString::number(before.size()));
    box.footnote = u"Figures are medians, so that one odd run does not move them."_s;
    return box;
}

Box stepsBox(const Trend& trend)
{
    Sentences sentences;
    for (const History& history : trend.histories) {
        if (!isShown(history))
            continue;
        for (const LevelStep& step : history.steps) {
            const OpenRun& first = *trend.runs[history.runs[step.first]].run;
            sentences.sentences.push_back(
                {u"%1: %2 %3 since %4, from %5 to %6."_s.arg(
                     history.phase ? shownPhaseName(*history.phase) : u"Whole run"_s,
                     rowOf(history.quantity).changeText(history.changeAt(step)), rowOf(history.quantity).key,
                     first.label, quantityText(step.before, history.unit), quantityText(step.after, history.unit)),
                 step.after > step.before ? Sentences::Tone::Bad : Sentences::Tone::Good,
                 linkOfStep(trend, history, step)});
        }
    }
    const QString runs = countText(std::ssize(trend.runs), u"run"_s);
    if (sentences.sentences.empty())
        sentences.sentences.push_back({trend.runs.size() < fewestForStep
                                           ? u"%1 cannot show a step; it takes %2."_s.arg(runs).arg(fewestForStep)
                                           : u"No lasting step in %1."_s.arg(runs)});
    for (const History& history : trend.histories) {
        if (const size_t lacking = trend.runs.size() - history.runs.size();
            !history.phase && history.isInData && lacking > 0)
            sentences.sentences.push_back(
                {u"The %1 leaves out %2, in which it is incomplete or covers other devices than most runs."_s.arg(
                     rowOf(history.quantity).key, countText(qint64(lacking), u"run"_s)),
                 Sentences::Tone::Doubt});
    }
    return {u"Steps"_s, std::move(sentences)};
}

Box historyBox(const Trend& trend, const History& history)
{
    constexpr double secondsPerDay = 86'400;
    // The runs without a date come last.
    const double start = trend.runs.front().date.value_or(0);
    const bool isDated = trend.runs.back().date.value_or(start) > start;
    const auto xOf = [&](size_t place) {
        const size_t run = history.runs[place];
        return isDated ? (trend.runs[run].date.value_or(0) - start) / secondsPerDay : double(run + 1);
    };
    Scatter::Trace runs{.color = seriesColor(0)};
    for (size_t place = 0; place < history.values.size(); ++place) {
        const auto& [run, date, factors] = trend.runs[history.runs[place]];
        runs.points.push_back({.x = xOf(place),
                               .y = history.values[place],
                               .tooltip = u"%1%2: %3"_s.arg(run->label, date ? u", "_s + dayText(*date) : QString(),
                                                            quantityText(history.values[place], history.unit)),
                               .link = Link{.run = run->id},
                               .run = run->label});
    }
    Scatter::Trace levels{.color = seriesColor(1), .style = Scatter::Style::Line};
    for (const LevelStep& step : history.steps) {
        if (levels.points.empty())
            levels.points.push_back({xOf(0), step.before});
        levels.points.push_back({xOf(step.first), step.before});
        levels.points.push_back({xOf(step.first), step.after});
        runs.points[step.first].label = trend.runs[history.runs[step.first]].run->label;
        runs.points[step.first].link = linkOfStep(trend, history, step);
    }
    const QString& quantity = rowOf(history.quantity).title;
    Scatter scatter{isDated ? u"Days since "_s + dayText(start) : u"Run"_s, withUnit(quantity, history.unit)};
    scatter.traces.push_back(std::move(runs));
    if (!history.steps.empty()) {
        levels.points.push_back({xOf(history.values.size() - 1), history.steps.back().after});
        scatter.traces.push_back(std::move(levels));
    }
    return {u"%1 of %2"_s.arg(quantity, history.phase ? shownPhaseName(*history.phase) : u"the whole run"_s),
            std::move(scatter), QString(),
            history.quantity == Quantity::Energy && !history.phase ? Box::Figure::EnergyTrend : Box::Figure::None};
}

} // namespace

Sheet trendSheet(const Trend& trend)
{
    constexpr size_t mostCharts = 24;
    Sheet sheet;
    addBox(sheet, stepsBox(trend));
    constexpr size_t mostCompared = 3;
    std::set<size_t> compared;
    for (const History& history : trend.histories) {
        for (const LevelStep& step : history.steps) {
            if (!history.phase && compared.size() < mostCompared && compared.insert(history.runs[step.first]).second)
                addBox(sheet, bothSidesBox(trend, history, step));
        }
    }
    std::vector<const History*> charted;
    for (const History& history : trend.histories) {
        if (isShown(history))
            charted.push_back(&history);
    }
    std::ranges::stable_partition(charted, [](const History* each) { return !each->phase || !each->steps.empty(); });
    if (charted.size() > mostCharts)
        sheet.front().footnote =
            u"%1 of %2 figures have a chart; all were searched for steps."_s.arg(mostCharts).arg(charted.size());
    for (const History* history : std::span(charted).first(std::min(charted.size(), mostCharts)))
        addBox(sheet, historyBox(trend, *history));
    return sheet;
}

} // namespace hws
