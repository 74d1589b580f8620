#include "core/opening/join/join.h"

#include "core/opening/join/restarts.h"
#include "core/opening/join/shared_devices.h"
#include "core/opening/one_clock.h"
#include "core/opening/wall_clock.h"
#include "core/readers/rows/stamps.h"

#include <QFileInfo>

#include <cmath>
#include <map>

namespace hws {
namespace {

const QString& pathOf(const Run& part)
{
    return part.sources.front().path;
}

/// The number is limited, because finding duplicate devices compares every pair.
void refuseTooManyDevices(const std::vector<std::vector<Run>>& files)
{
    constexpr size_t mostDevices = 1000;
    size_t all = 0;
    size_t ofLargest = 0;
    for (const std::vector<Run>& runs : files) {
        const auto count = size_t(std::ranges::count_if(
            runs.front().samplers, [](const Sampler& sampler) { return !sampler.hardware.isDetail(); }));
        all += std::max<size_t>(count, 1) * runs.size();
        ofLargest = std::max(ofLargest, count);
    }
    if (all - ofLargest > mostDevices)
        throw Error(
            pathOf(files.front().front()), 0,
            u"--join takes at most %1 devices beside those of its largest file; for many nodes, use --merge"_s.arg(
                fixedNumber(mostDevices, 0)));
}

/// Of a file that holds reruns, the one that was under way with the other files. Of a log, several may have been, where
/// its logger was restarted.
std::vector<size_t> runsToJoin(std::vector<Run>& runs, const std::vector<std::vector<Run>>& files)
{
    if (runs.size() == 1)
        return {0};
    std::vector<size_t> fitting;
    for (size_t index = 0; index < runs.size(); ++index) {
        const auto overlaps = [&](const std::vector<Run>& others) {
            return &others != &runs &&
                   std::ranges::any_of(others, [&](const Run& other) { return overlapInTime(runs[index], other); });
        };
        if (std::ranges::any_of(files, overlaps) || (files.size() == 1 && runs[index].isLog()))
            fitting.push_back(index);
    }
    const bool othersHaveOneRun = std::ranges::all_of(
        files, [&](const std::vector<Run>& others) { return &others == &runs || others.size() == 1; });
    if (fitting.empty() || (fitting.size() > 1 && !(runs.front().isLog() && othersHaveOneRun)))
        throw Error(pathOf(runs.front()), 0,
                    u"it holds %1, and %2 overlap the other parts in time; keep only the one to join"_s.arg(
                        countText(std::ssize(runs), u"run"_s), QString::number(fitting.size())));
    if (fitting.size() == 1)
        runs[fitting.front()].notes << u"Of the %1 runs in %2, number %3 was under way with the other parts."_s.arg(
            QString::number(runs.size()), QFileInfo(pathOf(runs.front())).fileName(),
            QString::number(fitting.front() + 1));
    return fitting;
}

std::vector<Run> chooseParts(std::vector<std::vector<Run>> files)
{
    std::vector<std::vector<size_t>> chosen;
    chosen.reserve(files.size());
    for (std::vector<Run>& runs : files)
        chosen.push_back(runsToJoin(runs, files));
    std::vector<Run> parts;
    for (size_t file = 0; file < files.size(); ++file) {
        for (const size_t index : chosen[file])
            parts.push_back(std::move(files[file][index]));
    }
    return parts;
}

/// A part that tells only the time of day takes its date from the others. Returns whether any has one.
bool completeDates(std::vector<Run>& parts)
{
    std::optional<double> known;
    for (const Run& part : parts) {
        if (const std::optional<Range> range = wallClockOf(part); range && !known)
            known = range->low * microsPerSecond;
    }
    const bool hasDate = known.has_value();
    for (Run& part : parts) {
        for (Sampler& sampler : part.samplers) {
            if (!sampler.originNs && sampler.timeBase.timeOfDay) {
                const double start = *sampler.timeBase.timeOfDay * microsPerSecond;
                known = known.value_or(start + 10 * microsPerDay);
                sampler.originNs = std::llround(nearestTimeOfDay(
                                       start, *known, hasDate ? part.sources.front().log.timeZone : QString())) *
                                   1000;
            }
        }
        if (!hasWallClock(part))
            throw Error(
                pathOf(part), 0,
                u"it does not say when it was recorded, so it cannot be joined on the wall clock; log it with time stamps, or open it beside the others"_s);
    }
    return hasDate;
}

bool hasMeter(const Run& part)
{
    return std::ranges::any_of(part.samplers, [](const Sampler& sampler) {
        return sampler.findSeries(SeriesRole::Power) || sampler.findSeries(SeriesRole::Energy);
    });
}

/// A table of temperatures has no energy, and needs none beside a part that has.
void excuseMeterlessParts(std::vector<Run>& parts)
{
    if (std::ranges::none_of(parts, hasMeter))
        return;
    for (Run& part : parts) {
        if (hasMeter(part))
            continue;
        std::erase_if(part.warnings,
                      [](const Warning& warning) { return warning.kind == WarningKind::UnknownColumns; });
        part.statedCompleteness = {};
    }
}

/// The events that one part recorded apply to the devices of all parts.
void shareEvents(Run& run)
{
    const auto isUsers = [](const Event& event) { return event.role == EventRole::User; };
    const auto hasEvents = [&](const Sampler& sampler) { return std::ranges::any_of(sampler.events, isUsers); };
    const auto first = std::ranges::find_if(run.samplers, hasEvents);
    for (Sampler& sampler : run.samplers) {
        if (first != run.samplers.end() && !hasEvents(sampler))
            std::ranges::copy_if(first->events, std::back_inserter(sampler.events), isUsers);
    }
}

void absorbPart(Run& run, Run part, std::map<DeviceKey, int>& counts)
{
    if (part.io && run.io)
        throw Error(pathOf(part), 0, u"a run has room for one Darshan trace; join the other by itself"_s);
    if (part.io)
        run.io = std::move(part.io);
    for (Sampler& sampler : part.samplers) {
        sampler.device.occurrence = 1;
        sampler.device.occurrence = ++counts[sampler.device];
    }
    std::ranges::move(part.facts, std::back_inserter(run.facts));
    absorb(run, std::move(part));
}

} // namespace

bool wereRecordedTogether(const std::vector<std::vector<Run>>& files)
{
    if (!std::ranges::all_of(
            files, [](const std::vector<Run>& runs) { return runs.size() == 1 && hasWallClock(runs.front()); }))
        return false;
    const Run& first = files.front().front();
    return std::ranges::all_of(files, [&](const std::vector<Run>& runs) {
        const Run& part = runs.front();
        const bool mayShift = namesNoZone(first) || namesNoZone(part);
        return overlapInTime(first, part) || (mayShift && zoneShiftBeside(*wallClockOf(part), *wallClockOf(first)));
    });
}

Run joinOnWallClock(std::vector<std::vector<Run>> files)
{
    refuseTooManyDevices(files);
    std::vector<Run> parts = chooseParts(std::move(files));
    const bool hasDate = completeDates(parts);
    stitchRestartedLogs(parts);
    putOnOneClock(parts);
    countSharedDevicesOnce(parts);
    excuseMeterlessParts(parts);
    const bool hasKnownZone = !std::ranges::all_of(parts, namesNoZone);

    Run run{.label = parts.front().label, .kind = u"joined"_s, .isOnOneClock = true};
    std::map<DeviceKey, int> counts;
    for (Run& part : parts)
        absorbPart(run, std::move(part), counts);
    shareEvents(run);
    expectAllAlike(run.samplers, Witness::OtherFiles);
    if (hasKnownZone)
        noteAssumedZone(run);
    for (Sampler& sampler : run.samplers) {
        sampler.timeBase.timeOfDay.reset();
        if (!hasDate)
            sampler.timeBase.timeOfDay = std::fmod(double(*std::exchange(sampler.originNs, std::nullopt)) / 1e9, 86400);
    }
    return run;
}

} // namespace hws
