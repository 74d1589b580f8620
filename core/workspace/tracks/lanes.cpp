#include "core/workspace/tracks/lanes.h"

#include "core/workspace/charts/palette.h"
#include "core/workspace/sides.h"

#include <cmath>
#include <numeric>

namespace hws {
namespace {

std::vector<Lane::Stretch> withLikeJoined(std::vector<Lane::Stretch> stretches)
{
    constexpr size_t mostApart = 24;
    if (stretches.size() <= mostApart)
        return stretches;
    std::vector<Lane::Stretch> joined;
    for (Lane::Stretch& stretch : stretches) {
        if (joined.empty() || joined.back().name != stretch.name || joined.back().time.high < stretch.time.low) {
            joined.push_back(std::move(stretch));
            continue;
        }
        Lane::Stretch& whole = joined.back();
        if (whole.parts.empty())
            whole.parts = std::vector{whole};
        whole.time.high = stretch.time.high;
        whole.count += stretch.count;
        whole.parts.push_back(std::move(stretch));
    }
    return joined;
}

} // namespace

QString Lane::Stretch::label() const
{
    return count > 1 ? name + u" ×"_s + fixedNumber(count, 0) : name;
}

QString shownPhaseName(const QString& name)
{
    return name.isEmpty() ? u"(unnamed)"_s : name;
}

std::vector<Lane> lanesOfRun(const Workspace& workspace, const TimeAxis& axis, const OpenRun& run, LikePhases like)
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
                 isStartPhase(stretch.name) ? neutralColor() : seriesColor(styles[stretch.name] % phaseColors), false,
                 stretch.count});
    }
    if (like == LikePhases::Joined)
        lanes.front().stretches = withLikeJoined(std::move(lanes.front().stretches));
    // Beside spans alone, the one phase is the whole run.
    if (lanes.size() > 1 &&
        std::ranges::all_of(stretches, [](const PhaseStretch& each) { return each.isSpan || isStartPhase(each.name); }))
        lanes.erase(lanes.begin());
    return lanes;
}

Lane laneWithin(const Lane& lane, Range time, double width)
{
    constexpr double narrowestPart = 48;
    const auto shows = [time](const Lane::Stretch& stretch) { return stretch.time.overlap(time) >= 0; };
    Lane shown{lane.title, lane.run, {}, lane.runLabel};
    for (const Lane::Stretch& stretch : lane.stretches) {
        if (!shows(stretch))
            continue;
        if (!stretch.parts.empty() &&
            stretch.time.span() / time.span() * width >= narrowestPart * double(stretch.parts.size()))
            std::ranges::copy_if(stretch.parts, std::back_inserter(shown.stretches), shows);
        else
            shown.stretches.push_back({stretch.time, stretch.name, stretch.color, stretch.isWaste, stretch.count});
    }
    return shown;
}

std::vector<size_t> noteRows(const std::vector<Note>& notes)
{
    std::vector<size_t> order(notes.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](size_t note) {
        const Range time = notes[note].time;
        return std::tuple(time.span() == 0, time.low, -time.high);
    });
    std::vector<size_t> rows(notes.size());
    Values ends;
    for (const size_t note : order) {
        const Range time = notes[note].time;
        const auto free = std::ranges::find_if(ends, [time](double end) { return time.span() > 0 && end <= time.low; });
        rows[note] = size_t(free - ends.begin());
        if (free != ends.end())
            *free = time.high;
        else if (time.span() > 0)
            ends.push_back(time.high);
    }
    return rows;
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
