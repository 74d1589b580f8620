#include "core/analysis/findings/run_findings.h"
#include "core/analysis/statistics/median.h"
#include "core/model/device_name.h"
#include "core/model/parallel.h"
#include "core/model/time_text.h"

#include <cmath>
#include <map>

namespace hws {
namespace {

/// From this many devices on, those that were throttled for one reason make one finding.
constexpr size_t manyThrottled = 5;

struct Throttled {
    const Sampler* sampler = nullptr;
    quint64 reasons = 0;
    /// From the start of the first episode to the end of the last.
    Range time;
    double seconds = 0;
    int episodes = 0;
    /// NaN where unknown.
    double clock = 0;
    double usualClock = 0;

    double clockChange() const { return usualClock > 0 ? 100 * (clock - usualClock) / usualClock : std::nan(""); }
};

/// The median of the clocks at which the device worked. Not every vendor marks idle time, so low clocks are left out.
double workingClock(Values clocks)
{
    const double highest = clocks.empty() ? 0 : std::ranges::max(clocks);
    std::erase_if(clocks, [&](double clock) { return clock < highest / 2; });
    return median(std::move(clocks));
}

/// `slowdowns` holds the bits that slow the device down, for each sample.
void measureClocks(Throttled& throttled, const std::vector<quint64>& slowdowns)
{
    const Sampler& sampler = *throttled.sampler;
    const Series* clock = sampler.findSeries(SeriesRole::Clock);
    const Column::Window clocks(clock ? clock->values : Column());
    Values free;
    Values slowed;
    double area = 0;
    double seconds = 0;
    for (size_t sample = 0; clock && sample < slowdowns.size(); ++sample) {
        const double value = clocks[sample];
        if (!(value > 0))
            continue;
        (slowdowns[sample] == 0 ? free : slowed).push_back(value);
        if (slowdowns[sample] != 0 && sample + 1 < slowdowns.size() && !sampler.followsPause(sample + 1)) {
            area += value * (sampler.times[sample + 1] - sampler.times[sample]);
            seconds += sampler.times[sample + 1] - sampler.times[sample];
        }
    }
    throttled.clock = seconds > 0 ? area / seconds : median(std::move(slowed));
    throttled.usualClock = workingClock(std::move(free));
}

Throttled measureThrottling(const Sampler& sampler, const Series& mask)
{
    Throttled throttled{.sampler = &sampler};
    std::vector<quint64> bitsOfState;
    bitsOfState.reserve(mask.masks.size());
    for (const quint64 recorded : mask.masks)
        bitsOfState.push_back(recorded & ~mask.bits.harmless);
    if (std::ranges::all_of(bitsOfState, [](quint64 bits) { return bits == 0; }))
        return throttled;

    const Column::Window states(mask.values);
    std::vector<quint64> slowdowns(states.size());
    for (size_t sample = 0; sample < slowdowns.size(); ++sample) {
        slowdowns[sample] = std::isnan(states[sample]) ? 0 : bitsOfState[size_t(states[sample])];
        if (slowdowns[sample] == 0)
            continue;
        // A state lasts until the next sample, but not into a pause.
        const bool lasts = sample + 1 < slowdowns.size() && !sampler.followsPause(sample + 1);
        const Range time{sampler.times[sample], sampler.times[lasts ? sample + 1 : sample]};
        throttled.time = throttled.reasons == 0 ? time : throttled.time.united(time);
        throttled.reasons |= slowdowns[sample];
        throttled.seconds += time.span();
        throttled.episodes += sample == 0 || slowdowns[sample - 1] == 0 ? 1 : 0;
    }
    measureClocks(throttled, slowdowns);
    return throttled;
}

QString intervalText(Range time, const Sampler& sampler)
{
    return sampler.isTimed() ? fromToText(time)
                             : u"sample %1 to %2"_s.arg(fixedNumber(time.low, 0), fixedNumber(time.high, 0));
}

QString lengthText(double length, const Sampler& sampler)
{
    return sampler.isTimed() ? timeText(length) : countText(qRound64(length), u"sample"_s);
}

QString loneThrottlingText(const Throttled& throttled)
{
    QString text = u"from "_s + intervalText(throttled.time, *throttled.sampler);
    if (throttled.episodes > 1)
        text += u" (%1 times, %2 in all)"_s.arg(fixedNumber(throttled.episodes, 0),
                                                lengthText(throttled.seconds, *throttled.sampler));
    if (std::isnan(throttled.clockChange()))
        return text + u"; its loss of clock is unknown"_s;
    return text + u", at %1 against its usual %2 (%3)"_s.arg(quantityText(throttled.clock, u"MHz"_s),
                                                             quantityText(throttled.usualClock, u"MHz"_s),
                                                             changeText(throttled.clockChange()));
}

Finding describeThrottling(const OpenRun& run, const QString& reason, const std::vector<Throttled>& devices)
{
    const Throttled& first = devices.front();
    Finding finding{.kind = Finding::Kind::Throttling, .quantities = {u"clock"_s}, .runs = {run.id}, .reason = reason};
    Range time = first.time;
    Values seconds;
    Values changes;
    std::vector<size_t> indices;
    for (const Throttled& throttled : devices) {
        finding.devices.push_back(throttled.sampler->device);
        indices.push_back(size_t(throttled.sampler - run.run->samplers.data()));
        time = time.united(throttled.time);
        seconds.push_back(throttled.seconds);
        changes.push_back(throttled.clockChange());
    }
    finding.time = time;
    finding.isOfPowerCapAlone =
        (first.reasons & ~first.sampler->findSeries(SeriesRole::ThrottleMask)->bits.powerCap) == 0;
    if (const double change = median(changes); !std::isnan(change))
        finding.changePercent = change;
    const Series* clock = first.sampler->findSeries(SeriesRole::Clock);
    finding.metric = (clock ? clock : first.sampler->findSeries(SeriesRole::ThrottleMask))->name();

    const QString who = deviceListText(run.run->samplers, indices);
    if (devices.size() == 1)
        finding.message = u"%1 was throttled (%2) %3."_s.arg(who, reason, loneThrottlingText(first));
    else
        finding.message = u"%1 were throttled (%2) within %3, for a median of %4 and with a clock change of %5."_s.arg(
            who, reason, intervalText(time, *first.sampler), lengthText(median(seconds), *first.sampler),
            changeText(finding.changePercent));
    return finding;
}

} // namespace

Findings findThrottling(const OpenRun& run)
{
    const std::vector<Sampler>& samplers = run.run->samplers;
    std::vector<Throttled> measured(samplers.size());
    parallelFor(samplers.size(), [&](size_t index) {
        const Series* mask = samplers[index].findSeries(SeriesRole::ThrottleMask);
        if (mask && !mask->masks.empty())
            measured[index] = measureThrottling(samplers[index], *mask);
    });

    std::map<QString, std::vector<Throttled>> byReason;
    std::vector<size_t> unrecorded;
    for (size_t index = 0; index < samplers.size(); ++index) {
        const Sampler& sampler = samplers[index];
        if (sampler.isDuplicate || sampler.hardware.isDetail())
            continue;
        if (measured[index].reasons != 0)
            byReason[sampler.findSeries(SeriesRole::ThrottleMask)->bits.text(measured[index].reasons)].push_back(
                measured[index]);
        else if (!measured[index].sampler && sampler.hardware.kind == DeviceKind::Gpu)
            unrecorded.push_back(index);
    }

    Findings result;
    for (const auto& [reason, devices] : byReason) {
        if (devices.size() >= manyThrottled) {
            result.findings.push_back(describeThrottling(run, reason, devices));
            continue;
        }
        for (const Throttled& device : devices)
            result.findings.push_back(describeThrottling(run, reason, {device}));
    }
    if (!unrecorded.empty())
        result.notes << u"Throttle reasons are not recorded, or cannot be placed in time, for %1."_s.arg(
            std::ranges::none_of(measured, &Throttled::sampler) ? u"any GPU"_s : deviceListText(samplers, unrecorded));
    return result;
}

} // namespace hws
