#include "core/readers/join/join.h"

#include "core/readers/join/shared_devices.h"
#include "core/readers/rows/stamps.h"
#include "core/readers/wall_clock.h"

#include <QFileInfo>

#include <cmath>
#include <map>

namespace hws {
namespace {

const QString& pathOf(const Run& part)
{
    return part.sources.front().path;
}

/// Of a file that holds reruns, the one that was under way with the other files.
std::vector<Run> chooseParts(std::vector<std::vector<Run>> files)
{
    std::vector<size_t> chosen;
    for (std::vector<Run>& runs : files) {
        std::vector<size_t> fitting;
        for (size_t index = 0; index < runs.size(); ++index) {
            const auto overlaps = [&](const std::vector<Run>& others) {
                return &others != &runs &&
                       std::ranges::any_of(others, [&](const Run& other) { return overlapInTime(runs[index], other); });
            };
            if (runs.size() == 1 || std::ranges::any_of(files, overlaps))
                fitting.push_back(index);
        }
        if (fitting.size() != 1)
            throw Error(pathOf(runs.front()), 0,
                        u"it holds %1, and %2 overlap the other parts in time; keep only the one to join"_s.arg(
                            countText(std::ssize(runs), u"run"_s), QString::number(fitting.size())));
        chosen.push_back(fitting.front());
        if (runs.size() > 1)
            runs[chosen.back()].notes << u"Of the %1 runs in %2, number %3 was under way with the other parts."_s.arg(
                QString::number(runs.size()), QFileInfo(pathOf(runs.front())).fileName(),
                QString::number(chosen.back() + 1));
    }
    std::vector<Run> parts;
    parts.reserve(files.size());
    for (size_t file = 0; file < files.size(); ++file)
        parts.push_back(std::move(files[file][chosen[file]]));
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
        const auto lacksClock = [](const Sampler& sampler) { return !sampler.originNs && !sampler.times.empty(); };
        if (!wallClockOf(part) || std::ranges::any_of(part.samplers, lacksClock))
            throw Error(
                pathOf(part), 0,
                u"it does not say when it was recorded, so it cannot be joined on the wall clock; log it with time stamps, or open it beside the others"_s);
    }
    return hasDate;
}

void shiftToOrigin(Run& part, qint64 originNs)
{
    const auto shifted = [](double time, double by) { return std::round((time + by) * 1e6) / 1e6; };
    for (Sampler& sampler : part.samplers) {
        const double by = double(sampler.originNs.value_or(originNs) - originNs) / 1e9;
        sampler.originNs = originNs;
        sampler.times = sampler.times.transformed([&](double time) { return shifted(time, by); });
        sampler.expected.shift(by);
        for (Event& event : sampler.events)
            event.time = shifted(event.time, by);
    }
    if (!part.io)
        return;
    const double by = double(part.io->originNs.value_or(originNs) - originNs) / 1e9;
    part.io->originNs = originNs;
    for (IoOperation& operation : part.io->operations) {
        operation.start += by;
        operation.end += by;
    }
}

void warnOfPartsApart(std::vector<Run>& parts, Range whole)
{
    for (Run& part : parts) {
        const Range own = *wallClockOf(part);
        const double slack = part.samplers.front().timeBase.resolution;
        double nearest = -std::numeric_limits<double>::infinity();
        for (const Run& other : parts)
            nearest = &other == &part ? nearest : std::max(nearest, own.overlap(*wallClockOf(other)));
        const QString name = QFileInfo(pathOf(part)).fileName();
        // Of two that are apart, one warning says it all.
        if (nearest < -slack && parts.size() > 1 && (parts.size() > 2 || &part != &parts.front()))
            part.warnings.push_back(
                {WarningKind::NoOverlap, 0,
                 u"it lies %1 from the nearest other part, and overlaps none; if a log is in local time, give --time-zone"_s
                     .arg(quantityText(-nearest, u"s"_s)),
                 pathOf(part)});
        else if (nearest > 0 && own.span() < 0.9 * whole.span())
            part.notes << u"%1 covers only %2 to %3 of the run."_s.arg(name, quantityText(own.low - whole.low, u"s"_s),
                                                                       quantityText(own.high - whole.low, u"s"_s));
    }
}

/// The phases that one part has are those of all.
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
        run.samplers.push_back(std::move(sampler));
    }
    std::ranges::move(part.sources, std::back_inserter(run.sources));
    std::ranges::move(part.facts, std::back_inserter(run.facts));
    std::ranges::move(part.ranksWithoutSampler, std::back_inserter(run.ranksWithoutSampler));
    std::ranges::move(part.warnings, std::back_inserter(run.warnings));
    run.notes += part.notes;
}

} // namespace

Run joinOnWallClock(std::vector<std::vector<Run>> files)
{
    std::vector<Run> parts = chooseParts(std::move(files));
    const bool hasDate = completeDates(parts);
    Range whole = *wallClockOf(parts.front());
    qint64 originNs = std::numeric_limits<qint64>::max();
    bool hasUtc = false;
    for (const Run& part : parts) {
        whole = whole.united(*wallClockOf(part));
        for (const Sampler& sampler : part.samplers) {
            originNs = std::min(originNs, sampler.originNs.value_or(originNs));
            hasUtc |= sampler.timeBase.kind == TimeBase::Kind::Utc;
        }
    }
    warnOfPartsApart(parts, whole);
    for (Run& part : parts)
        shiftToOrigin(part, originNs);
    countSharedDevicesOnce(parts);

    Run run{.label = parts.front().label, .kind = u"joined"_s, .isOnOneClock = true};
    std::map<DeviceKey, int> counts;
    for (Run& part : parts)
        absorbPart(run, std::move(part), counts);
    shareEvents(run);
    if (hasUtc && run.sources.front().log.timeZone.isEmpty())
        noteAssumedZone(run);
    for (Sampler& sampler : run.samplers) {
        sampler.timeBase.timeOfDay = hasDate ? std::nullopt : std::optional(std::fmod(double(originNs) / 1e9, 86400));
        sampler.originNs = hasDate ? sampler.originNs : std::nullopt;
    }
    return run;
}

} // namespace hws
