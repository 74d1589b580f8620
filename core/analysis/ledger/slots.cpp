#include "core/analysis/ledger/slots.h"

#include "core/analysis/phases.h"

#include <cmath>

namespace hws {
namespace {

bool isDeviceOfKind(const Sampler& sampler, DeviceKind kind)
{
    return sampler.hardware.kind == kind && !sampler.isDuplicate && !sampler.isDerived && !sampler.hardware.isDetail();
}

bool hasEnoughSamples(const Sampler& sampler)
{
    constexpr double fewestSeconds = 4;
    return sampler.isTimed() && sampler.times.size() >= fewestTrustedSamples &&
           sampler.sampledRange()->span() >= fewestSeconds;
}

/// Each sampler of hws counts from its own start. The wall clock lines them up, unless the nodes' clocks disagree.
Values offsetsOnWallClock(const Run& run, const std::vector<size_t>& devices)
{
    Values none(devices.size());
    if (run.isOnOneClock || std::ranges::any_of(devices, [&](size_t each) { return !run.samplers[each].originNs; }))
        return none;
    Values offsets;
    for (const size_t each : devices) {
        const Sampler& sampler = run.samplers[each];
        offsets.push_back(double(*sampler.originNs - *run.samplers[devices.front()].originNs) / 1e9);
        if (std::abs(offsets.back()) > sampler.sampledRange()->span() / 2)
            return none;
    }
    return offsets;
}

std::vector<float> meansInSlots(const Sampler& sampler, const Series& series, const SlottedDevice& device,
                                const SlotClock& clock)
{
    std::vector<float> means(device.size(), std::nanf(""));
    size_t slot = 0;
    double end = clock.startOfSlot(device.firstSlot + 1, device.sampler);
    double sum = 0;
    double count = 0;
    forEachSample(sampler.times, series.values, 0, sampler.times.size(), [&](size_t, double time, double value) {
        while (time >= end && slot + 1 < means.size()) {
            if (count > 0)
                means[slot] = float(sum / count);
            sum = count = 0;
            end = clock.startOfSlot(device.firstSlot + ++slot + 1, device.sampler);
        }
        if (value >= 0) {
            sum += value;
            count += 1;
        }
    });
    if (count > 0)
        means[slot] = float(sum / count);
    return means;
}

std::vector<float> joulesInSlots(const Sampler& sampler, const Values& curve, size_t firstSlot, size_t index,
                                 const SlotClock& clock)
{
    std::vector<float> joules(clock.slotOf(sampler.times.back(), index) + 1 - firstSlot);
    const Column::Window times(sampler.times);
    size_t next = 1;
    double placed = 0;
    for (size_t slot = 0; slot < joules.size(); ++slot) {
        const double end = clock.startOfSlot(firstSlot + slot + 1, index);
        while (next < curve.size() && times[next] <= end)
            ++next;
        double upToEnd = curve.back();
        if (next < curve.size() && slot + 1 < joules.size()) {
            const double before = times[next - 1];
            upToEnd = curve[next - 1];
            if (end > before)
                upToEnd += (curve[next] - upToEnd) * (end - before) / (times[next] - before);
        }
        joules[slot] = float(upToEnd - std::exchange(placed, upToEnd));
    }
    return joules;
}

/// A column of fractions under a percent sign would read as a device at rest.
bool holdsFractions(const Series& utilisation)
{
    if (utilisation.values.extremes().value_or(Range()).high > 1)
        return false;
    return std::ranges::any_of(utilisation.values.decoded(), [](double value) { return value > 0 && value < 1; });
}

} // namespace

SlotClock::SlotClock(const Run& run)
    : m_offsets(run.samplers.size())
{
    if (std::ranges::none_of(run.samplers, [](const Sampler& each) { return each.hardware.kind == DeviceKind::Gpu; }))
        m_kind = DeviceKind::Cpu;
    std::vector<size_t> devices;
    for (size_t index = 0; index < run.samplers.size(); ++index) {
        if (isDeviceOfKind(run.samplers[index], m_kind) && hasEnoughSamples(run.samplers[index]))
            devices.push_back(index);
    }
    if (devices.empty())
        return;
    const Values offsets = offsetsOnWallClock(run, devices);
    Range whole = *run.samplers[devices.front()].sampledRange();
    double samples = 0;
    for (size_t place = 0; place < devices.size(); ++place) {
        const Sampler& sampler = run.samplers[devices[place]];
        const Range sampled = sampler.sampledRange()->shifted(offsets[place]);
        whole = whole.united(sampled);
        samples += double(sampler.times.size());
        // The mean step is cheap, and only one above a second can matter. It also bounds the slots of a log with holes.
        if (const double meanStep = sampled.span() / double(sampler.times.size() - 1); meanStep > m_width)
            m_width = std::max({m_width, usualStep(sampler.times), meanStep / 8});
    }
    m_width = std::max(m_width, whole.span() / (8 * samples));
    // A lone reading speaks for the time on both sides of it.
    const double start = whole.low - (m_width > 1 ? m_width / 2 : 0);
    m_slotCount = size_t((whole.high - start) / m_width) + 1;
    for (size_t place = 0; place < devices.size(); ++place)
        m_offsets[devices[place]] = offsets[place] - start;
}

size_t SlotClock::slotOf(double time, size_t sampler) const
{
    return size_t(std::clamp((time + *m_offsets[sampler]) / m_width, 0.0, double(m_slotCount - 1)));
}

size_t SlotClock::slotsFor(double seconds) const
{
    return size_t(std::ceil(seconds / m_width));
}

SlottedDevice slotsOf(const Run& run, size_t sampler, const EnergyCurve& energy, const SlotClock& clock)
{
    if (!clock.takes(sampler) || energy.joules.empty() || !std::isfinite(energy.joules.back()))
        return {};
    const Sampler& own = run.samplers[sampler];
    SlottedDevice device{sampler, clock.slotOf(own.times.front(), sampler)};
    device.joules = joulesInSlots(own, energy.joules, device.firstSlot, sampler, clock);
    if (const Series* power = own.findSeries(SeriesRole::Power); power && !energy.readsZero) {
        device.watts = meansInSlots(own, *power, device, clock);
    } else {
        // The first and the last slot are only partly sampled.
        device.watts.assign(device.size(), std::nanf(""));
        for (size_t slot = 1; slot + 1 < device.size(); ++slot)
            device.watts[slot] = device.joules[slot] / float(clock.width());
    }
    const Series* utilisation = own.findSeries(SeriesRole::Utilisation);
    if (utilisation && !utilisation->isState() && utilisation->values.extremes() && !holdsFractions(*utilisation))
        device.percents = meansInSlots(own, *utilisation, device, clock);
    return device;
}

} // namespace hws
