#include "core/opening/one_clock.h"

#include "core/opening/wall_clock.h"

#include <QFileInfo>

#include <cmath>

namespace hws {
namespace {

/// The part that the others are laid beside: the longest of those whose zone is known, or else the first.
const Run& anchorOf(const std::vector<Run>& parts)
{
    const auto worth = [](const Run& part) { return namesNoZone(part) ? -1 : wallClockOf(part)->span(); };
    return *std::ranges::max_element(parts, {}, worth);
}

void fitZone(Run& part, Range anchor)
{
    if (const std::optional<double> shift =
            namesNoZone(part) ? zoneShiftBeside(*wallClockOf(part), anchor) : std::nullopt) {
        moveOnWallClock(part, *shift);
        part.notes << zoneShiftNote(part.sources.front().path, *shift, u"the other files"_s);
    }
}

void warnIfApart(Run& part, Range anchor)
{
    const double overlap = wallClockOf(part)->overlap(anchor);
    if (overlap >= -part.samplers.front().timeBase.resolution)
        return;
    part.warnings.push_back(
        {WarningKind::NoOverlap, 0,
         u"it lies %1 from the other files of the run; if a log is in local time, give --time-zone FILE=ZONE"_s.arg(
             quantityText(-overlap, u"s"_s)),
         part.sources.front().path});
}

} // namespace

std::optional<double> zoneShiftBeside(Range own, Range anchor)
{
    const auto fits = [&](double shift) {
        return own.shifted(shift).overlap(anchor) >= 0.75 * std::min(own.span(), anchor.span());
    };
    const Values shifts = fits(0) ? Values() : zoneShiftsThat(fits);
    return shifts.size() == 1 ? std::optional(shifts.front()) : std::nullopt;
}

bool hasWallClock(const Run& part)
{
    return wallClockOf(part) && std::ranges::none_of(part.samplers, [](const Sampler& sampler) {
               return !sampler.originNs && !sampler.times.empty();
           });
}

void shiftToOrigin(Run& part, qint64 originNs)
{
    const auto shifted = [](double time, double by) { return std::round((time + by) * 1e6) / 1e6; };
    for (Sampler& sampler : part.samplers) {
        const double by = double(sampler.originNs.value_or(originNs) - originNs) / 1e9;
        sampler.originNs = originNs;
        if (by == 0)
            continue;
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

void putOnOneClock(std::vector<Run>& parts)
{
    const Range anchor = *wallClockOf(anchorOf(parts));
    qint64 originNs = std::numeric_limits<qint64>::max();
    for (Run& part : parts) {
        fitZone(part, anchor);
        warnIfApart(part, anchor);
        for (const Sampler& sampler : part.samplers)
            originNs = std::min(originNs, sampler.originNs.value_or(originNs));
    }
    for (Run& part : parts)
        shiftToOrigin(part, originNs);
}

void absorb(Run& run, Run part)
{
    std::ranges::move(part.sources, std::back_inserter(run.sources));
    std::ranges::move(part.samplers, std::back_inserter(run.samplers));
    std::ranges::move(part.ranksWithoutSampler, std::back_inserter(run.ranksWithoutSampler));
    std::ranges::move(part.warnings, std::back_inserter(run.warnings));
    run.statedCompleteness.add(part.statedCompleteness);
    for (const QString& note : std::as_const(part.notes)) {
        if (!run.notes.contains(note))
            run.notes << note;
    }
}

} // namespace hws
