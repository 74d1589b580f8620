#include "core/workspace/tracks/lanes.h"

#include "core/workspace/charts/palette.h"
#include "core/workspace/sides.h"

#include <cmath>

namespace hws {

QString shownPhaseName(const QString& name)
{
    return name.isEmpty() ? u"(unnamed)"_s : name;
}

std::vector<Lane> lanesOfRun(const Workspace& workspace, const TimeAxis& axis, const OpenRun& run)
{
    constexpr size_t mostLanes = 4;
    constexpr int phaseColors = 8;
    const RunSummary& summary = *run.summary;
    if (summary.timeline.empty() || (summary.timeline.size() == 1 && isStartPhase(summary.timeline.front().name)))
        return {};
    QHash<QString, int> styles;
    const OpenRun* baseline = workspace.findRun(workspace.baseline);
    for (const RunSummary* each : {baseline ? baseline->summary.get() : &summary, &summary}) {
        for (const PhaseStretch& stretch : each->timeline)
            styles.insert(stretch.name, styles.value(stretch.name, int(styles.size())));
    }
    const double offset = summary.timelineSampler ? axis.offset(run.run->samplers[*summary.timelineSampler]) : 0;
    std::vector<PhaseStretch> stretches = summary.timeline;
    std::ranges::stable_sort(stretches, {}, [](const PhaseStretch& each) {
        return std::pair(each.range.low, each.isSpan ? -each.range.high : 0);
    });
    const auto index = size_t(&run - workspace.runs.data());
    std::vector<Lane> lanes{Lane{u"Phases"_s, index}};
    for (const PhaseStretch& stretch : stretches) {
        const Range time = stretch.range.shifted(offset);
        size_t lane = stretch.isSpan ? 1 : 0;
        while (lane > 0 && lane < lanes.size() && lanes[lane].stretches.back().time.high > time.low)
            ++lane;
        if (lane == lanes.size() && lane < mostLanes)
            lanes.push_back({lane == 1 ? u"Spans"_s : QString(), index});
        if (lane < lanes.size())
            lanes[lane].stretches.push_back(
                {time, shownPhaseName(stretch.name),
                 isStartPhase(stretch.name) ? neutralColor() : seriesColor(styles[stretch.name] % phaseColors)});
    }
    return lanes;
}

std::vector<Lane> phaseLanes(const Workspace& workspace, const TimeAxis& axis)
{
    constexpr size_t mostSides = 3;
    const std::vector<const OpenRun*> leaders = sidesOf(workspace).leaders;
    std::vector<Lane> lanes;
    for (const OpenRun* run : std::span(leaders).first(std::min(leaders.size(), mostSides))) {
        for (Lane& lane : lanesOfRun(workspace, axis, *run)) {
            if (workspace.isComparison() && !lane.title.isEmpty()) {
                lane.title += u" of "_s + run->label;
                lane.runLabel = run->label;
            }
            lanes.push_back(std::move(lane));
        }
    }
    std::erase_if(lanes, [](const Lane& lane) {
        return lane.stretches.size() == 1 && isStartPhase(lane.stretches.front().name);
    });
    return lanes;
}

double snappedTime(const std::vector<Lane>& lanes, const std::vector<Note>& notes, double time, double reach)
{
    double nearest = time;
    const auto consider = [&](Range range) {
        for (const double end : {range.low, range.high}) {
            if (std::abs(end - time) <= reach) {
                reach = std::abs(end - time);
                nearest = end;
            }
        }
    };
    for (const Lane& lane : lanes) {
        for (const Lane::Stretch& stretch : lane.stretches)
            consider(stretch.time);
    }
    for (const Note& note : notes)
        consider(note.time);
    return nearest;
}

} // namespace hws
