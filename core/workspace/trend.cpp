#include "core/workspace/trend.h"

#include "core/analysis/matrix/campaign.h"
#include "core/opening/wall_clock.h"
#include "core/workspace/sides.h"

#include <cmath>
#include <limits>
#include <map>

#include <QTimeZone>

namespace hws {
namespace {

std::optional<double> dateOfName(const Run& run)
{
    const QDate date = dateInName(run.label);
    return date.isValid() ? std::optional(double(date.startOfDay(QTimeZone::utc()).toSecsSinceEpoch())) : std::nullopt;
}

/// The latest run with the devices that most runs have.
size_t usualRun(const std::vector<DatedRun>& runs)
{
    std::map<qint64, size_t> counts;
    size_t usual = 0;
    for (size_t index = 0; index < runs.size(); ++index) {
        const size_t count = ++counts[runs[index].run->summary->devicesInEnergy()];
        if (count >= counts[runs[usual].run->summary->devicesInEnergy()])
            usual = index;
    }
    return usual;
}

/// The comparison's first side is the usual run, and the runs follow it.
History historyOf(const Comparison& comparison, const std::optional<QString>& phase, Quantity quantity)
{
    History history{phase, quantity, comparison.unitOf(quantity, phase)};
    for (size_t side = 1; side < comparison.sides().size(); ++side) {
        const std::optional<double> value = comparison.mean(side, phase, quantity);
        const bool isUsable = value > 0 || (value && rowOf(quantity).changesInPoints);
        const bool hasOtherDevices = comparison.devicesInEnergy(side) > 0 && comparison.devicesInEnergy(0) > 0 &&
                                     comparison.devicesInEnergy(side) != comparison.devicesInEnergy(0);
        if (isUsable && !hasOtherDevices && !comparison.doubt(side, phase, quantity)) {
            history.runs.push_back(side - 1);
            history.values.push_back(*value);
        }
    }
    return history;
}

std::vector<LevelStep> stepsOf(const History& history, double chance)
{
    // Steps are found by ratios. With 100 added to a share, which may be 0, a point is about a percent.
    const double raise = rowOf(history.quantity).changesInPoints ? 100 : 0;
    Values raised = history.values;
    for (double& value : raised)
        value += raise;
    std::vector<LevelStep> steps = levelSteps(raised, chance);
    for (LevelStep& step : steps) {
        step.before -= raise;
        step.after -= raise;
    }
    return steps;
}

} // namespace

std::vector<DatedRun> runsByDate(const Workspace& workspace)
{
    static constexpr double undated = std::numeric_limits<double>::infinity();
    std::vector<std::pair<DatedRun, std::optional<double>>> keyed;
    std::set<std::optional<double>> starts;
    for (const OpenRun* open : workspace.selectedRuns()) {
        keyed.emplace_back(DatedRun{open, startOfRun(*open->run)}, dateOfName(*open->run));
        starts.insert(keyed.back().first.date);
    }
    for (auto& [dated, named] : keyed) {
        // A start that all runs share tells nothing.
        if (named && (!dated.date || starts.size() == 1))
            dated.date = named;
    }
    std::ranges::stable_sort(keyed, naturalLess, [](const auto& each) { return each.first.run->run->label; });
    std::ranges::stable_sort(keyed, {}, [](const auto& each) {
        return std::pair(each.first.date.value_or(undated), each.second.value_or(undated));
    });
    std::vector<DatedRun> runs(keyed.size());
    std::ranges::transform(keyed, runs.begin(), [](const auto& each) { return each.first; });
    return runs;
}

bool hasTrend(const Workspace& workspace)
{
    constexpr size_t fewestDays = 8;
    constexpr double secondsPerDay = 86'400;
    if (workspace.runs.size() < fewestDays)
        return false;
    std::set<double> days;
    for (const auto& [run, date, factors] : runsByDate(workspace)) {
        if (date)
            days.insert(std::floor(*date / secondsPerDay));
    }
    return days.size() >= fewestDays;
}

Trend trendOf(const Workspace& workspace)
{
    constexpr double chanceOfFalseStep = 0.01;
    Trend trend{runsByDate(workspace)};
    if (trend.runs.empty())
        return trend;
    const TimeAxis axis(workspace);
    std::vector<ComparedSide> sides{sideOf({trend.runs[usualRun(trend.runs)].run}, workspace, axis)};
    for (DatedRun& dated : trend.runs) {
        sides.push_back(sideOf({dated.run}, workspace, axis));
        dated.factors = sides.back().members.front().factors.whole;
    }
    const Comparison comparison(std::move(sides), Comparison::Phases::ByFamily);
    std::vector<std::optional<QString>> phases{std::nullopt};
    // A run without events is one phase.
    for (const QString& phase : comparison.phaseNames().size() > 1 ? comparison.phaseNames() : QStringList())
        phases.emplace_back(phase);
    const std::vector<Quantity> usual = comparison.quantities();
    const std::vector<Quantity>& named = workspace.namedQuantities;
    for (const std::optional<QString>& phase : phases) {
        for (const Quantity quantity : allQuantities()) {
            const bool isInData = std::ranges::count(usual, quantity) + std::ranges::count(named, quantity) > 0;
            if (!isInData && (phase || quantity != Quantity::Waste))
                continue;
            History history = historyOf(comparison, phase, quantity);
            history.isInData = isInData;
            // A history of runs that waste nothing would only fill the screen.
            if (!history.values.empty() && (isInData || std::ranges::max(history.values) >= 1))
                trend.histories.push_back(std::move(history));
        }
    }
    // The further quantities follow the energy, so they add no chance of a false step.
    const auto tests = std::ranges::count_if(trend.histories, &History::isRecorded);
    for (History& history : trend.histories)
        history.steps = stepsOf(history, chanceOfFalseStep / double(tests));
    return trend;
}

} // namespace hws
