#include "core/workspace/tracks/log_lines.h"

#include "core/workspace/charts/palette.h"
#include "core/workspace/settings/table.h"

#include <cmath>

namespace hws {

std::pair<size_t, size_t> ShownLog::linesWithin(Range time) const
{
    return {size_t(std::ranges::lower_bound(log->times, time.low - offset) - log->times.begin()),
            size_t(std::ranges::upper_bound(log->times, time.high - offset) - log->times.begin())};
}

std::optional<size_t> ShownLog::markNear(double time, double reach) const
{
    const auto distance = [&](size_t place) { return std::abs(log->times[place] + offset - time); };
    std::optional<size_t> nearest;
    for (auto [place, end] = linesWithin({time - reach, time + reach}); place < end; ++place) {
        if (log->roles[place] != ProgramLog::Role::Step && (!nearest || distance(place) <= distance(*nearest)))
            nearest = place;
    }
    return nearest;
}

double logOffset(const OpenRun& run, const TimeAxis& axis)
{
    const Sampler& sampler = run.run->samplers[run.summary->timelineSampler.value_or(0)];
    return run.run->programLog->shiftTo(sampler) + axis.offset(sampler);
}

std::vector<ShownLog> shownLogs(const Workspace& workspace, const TimeAxis& axis)
{
    std::vector<ShownLog> logs;
    for (const OpenRun* run : workspace.selectedRuns()) {
        if (run->run->programLog && !run->run->samplers.empty())
            logs.push_back({run->id, run->label, run->run->programLog, logOffset(*run, axis)});
    }
    return logs;
}

bool mayTravel(const Workspace& workspace, const OpenRun& run, size_t place)
{
    const ProgramLog& log = *run.run->programLog;
    const auto isNamedByIt = [&](const Ledger::Entry& entry) {
        return entry.after && entry.after->shape == log.shapeOf(place);
    };
    return log.roles[place] != ProgramLog::Role::Mark || workspace.settings.has(setting::allLogLines) ||
           std::ranges::any_of(run.summary->ledger.entries, isNamedByIt);
}

std::vector<Lane> logLanes(const Workspace& workspace, const TimeAxis& axis)
{
    constexpr size_t mostLanes = 3;
    constexpr size_t mostLines = 50'000;
    std::vector<Lane> lanes;
    for (const ShownLog& shown : shownLogs(workspace, axis)) {
        const OpenRun& run = *workspace.findRun(shown.run);
        Lane lane{workspace.isComparison() ? u"Log of "_s + run.label : u"Log"_s, size_t(&run - workspace.runs.data())};
        for (size_t place = 0; place < shown.log->size() && lane.stretches.size() < mostLines; ++place) {
            if (shown.log->roles[place] == ProgramLog::Role::Step || !mayTravel(workspace, run, place))
                continue;
            const double time = shown.log->times[place] + shown.offset;
            lane.stretches.push_back({Range{time, time}, shown.log->messageOf(place), neutralColor()});
        }
        if (!lane.stretches.empty() && lanes.size() < mostLanes)
            lanes.push_back(std::move(lane));
    }
    return lanes;
}

} // namespace hws
