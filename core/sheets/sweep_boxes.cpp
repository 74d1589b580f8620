#include "core/sheets/sweep_boxes.h"

#include "core/sheets/comparison_sentences.h"
#include "core/workspace/charts/palette.h"

#include <limits>

namespace hws {
namespace {

/// Among runs that differ only by chance, one has the least energy too.
bool offersChoice(const Sweep& sweep)
{
    constexpr size_t fewestRuns = 3;
    constexpr double leastRatio = 1.05;
    if (sweep.points.size() < fewestRuns)
        return false;
    const Sweep::Point& fastest = sweep.front.front();
    return !sweep.setting.isEmpty() || sweep.hasRepeats ||
           (sweep.leastEnergy().time >= leastRatio * fastest.time &&
            fastest.energy >= leastRatio * sweep.leastEnergy().energy);
}

Sentences::Sentence choiceSentence(const QString& lead, const Sweep::Point& point, double longest, const Sweep& sweep,
                                   const Sides& sides, const Comparison& comparison)
{
    const Sweep::Point& fastest = sweep.front.front();
    const QString& name = sides.sides[point.side].spokenName();
    const QString value = sweep.settingValues.value(qsizetype(point.side));
    QString where = u"in "_s + name;
    if (!sweep.setting.isEmpty())
        where = u"at "_s + value +
                (QString(name).remove(u' ') == QString(value).remove(u' ')
                     ? QString()
                     : u" (%1)"_s.arg(QString(name).remove(u" (%1)"_s.arg(value))));
    const QString against = point.side == fastest.side
                                ? u"which is the fastest too"_s
                                : u"%1 less than the fastest, for %2 more time"_s.arg(
                                      quantityText(100 * (1 - point.energy / fastest.energy), u"%"_s),
                                      quantityText(100 * (point.time / fastest.time - 1), u"%"_s));
    QStringList figures{figureText(comparison.figure(point.side, std::nullopt, Quantity::Energy))};
    for (const Quantity quantity : comparison.furtherQuantities())
        figures << figureText(comparison.figure(point.side, std::nullopt, quantity));
    QStringList alike;
    for (const size_t side :
         sweep.hasRepeats ? sidesWithinNoise(sweep, comparison, point, longest) : std::vector<size_t>())
        alike << sides.sides[side].spokenName();
    const QString noise = alike.isEmpty() ? QString() : u" The noise cannot tell it from %1."_s.arg(listText(alike));
    return {u"%1 %2: %3, %4.%5"_s.arg(lead, where, figures.join(u", "_s), against, noise),
            alike.isEmpty() ? Sentences::Tone::Neutral : Sentences::Tone::Doubt,
            Link{.run = sides.leaders[point.side]->id}};
}

Scatter::Trace paretoFront(const Sweep& sweep, const Sides& sides, double joulesInUnit)
{
    Scatter::Trace front{.label = u"Pareto front"_s, .color = neutralColor(), .style = Scatter::Style::DashedLine};
    for (const Sweep::Point& point : sweep.front)
        front.points.push_back(
            {.x = point.time, .y = point.energy / joulesInUnit, .run = sides.sides[point.side].spokenName()});
    return front;
}

/// A point for each setting, with its error bars.
Box meansAgainstTimeBox(const Sweep& sweep, const Sides& sides, const Comparison& comparison)
{
    const bool isInKilojoules = sweep.leastEnergy().energy >= 1e4;
    const double unit = isInKilojoules ? 1000 : 1;
    Scatter scatter{u"Time [s]"_s, isInKilojoules ? u"Energy [kJ]"_s : u"Energy [J]"_s};
    if (sweep.front.size() > 1)
        scatter.traces.push_back(paretoFront(sweep, sides, unit));
    for (const auto& [side, time, energy] : sweep.points) {
        Scatter::Trace& mean = scatter.traces.emplace_back(Scatter::Trace{.color = sides.leaders[side]->color});
        const QString& name = sides.sides[side].spokenName();
        const std::optional<Range> joules = comparison.intervalOfMean(side, std::nullopt, Quantity::Energy);
        mean.points.push_back(
            {.x = time,
             .y = energy / unit,
             .label = sweep.settingValues.value(qsizetype(side), name),
             .tooltip =
                 u"%1: %2, %3, the mean of %4"_s.arg(name, quantityText(time, u"s"_s), quantityText(energy, u"J"_s),
                                                     countText(std::ssize(sides.groups[side]), u"run"_s)),
             .link = Link{.run = sides.leaders[side]->id},
             .xInterval = comparison.intervalOfMean(side, std::nullopt, Quantity::Time),
             .yInterval = joules ? std::optional(Range{joules->low / unit, joules->high / unit}) : std::nullopt,
             .run = name});
    }
    return {u"Energy against time"_s, std::move(scatter),
            u"The mean of each setting, with its 95% intervals. Lower and further left is better."_s,
            Box::Figure::EnergyAgainstTime};
}

} // namespace

Box sweepBox(const Sweep& sweep, const Sides& sides, const Comparison& comparison)
{
    if (!offersChoice(sweep))
        return {};
    Sentences sentences;
    sentences.sentences.push_back(choiceSentence(u"Least energy"_s, sweep.leastEnergy(),
                                                 std::numeric_limits<double>::infinity(), sweep, sides, comparison));
    if (const Sweep::Point& within = sweep.leastEnergyWithinSlowdown(); within.side != sweep.leastEnergy().side)
        sentences.sentences.push_back(choiceSentence(u"Best within %1% slowdown"_s.arg(exactNumber(sweep.maxSlowdown)),
                                                     within, sweep.longestWithinSlowdown(), sweep, sides, comparison));
    return {sweep.setting.isEmpty() ? u"Which to choose"_s : sweep.setting + u": which to choose"_s,
            std::move(sentences),
            sweep.hasRepeats ? QString()
                             : u"With one run of each, the noise cannot be told from a gain; repeat them to know."_s};
}

Box energyAgainstTimeBox(const Sweep& sweep, const Sides& sides, const Comparison& comparison)
{
    if (offersChoice(sweep) && sweep.hasRepeats)
        return meansAgainstTimeBox(sweep, sides, comparison);
    Scatter scatter{u"Time [s]"_s, u"Energy [J]"_s};
    if (offersChoice(sweep) && sweep.front.size() > 1)
        scatter.traces.push_back(paretoFront(sweep, sides, 1));
    for (size_t side = 0; side < sides.groups.size(); ++side) {
        for (const OpenRun* run : sides.groups[side]) {
            const RunSummary& summary = *run->summary;
            if (!summary.duration || !summary.energy || !summary.completeness.isComplete())
                continue;
            const QString label = sides.groups[side].size() == 1 ? run->label : sides.sides[side].spokenName();
            const QString tooltip = u"%1: %2, %3"_s.arg(run->label, quantityText(summary.duration, u"s"_s),
                                                        quantityText(summary.energy, u"J"_s));
            Scatter::Trace& trace = scatter.traces.emplace_back(Scatter::Trace{.color = sides.leaders[side]->color});
            trace.points.push_back(
                {*summary.duration, *summary.energy,
                 run == sides.leaders[side] ? sweep.settingValues.value(qsizetype(side), label) : QString(), tooltip,
                 Link{.run = run->id}});
            trace.points.back().run = run->label;
        }
    }
    return {u"Energy against time"_s, std::move(scatter),
            u"One point for each complete run. Lower and further left is better."_s, Box::Figure::EnergyAgainstTime};
}

Box energyDelayBox(const Comparison& comparison)
{
    Table table{{u"Run"_s, u"Energy × time"_s, u"Change"_s}};
    for (size_t side = 0; side < comparison.sides().size(); ++side) {
        const FigureChange change = comparison.energyDelayChange(side);
        if (change.value)
            table.rows.push_back({std::vector{Table::Cell{comparison.sides()[side].spokenName()},
                                              quantityCell(change.value, u"J·s"_s, change.doubt),
                                              side == 0 ? Table::Cell{dash()} : changeCell(change)}});
    }
    return table.rows.size() > 1 ? Box{u"Energy × delay"_s, std::move(table)} : Box();
}

} // namespace hws
