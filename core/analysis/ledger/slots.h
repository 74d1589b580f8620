#pragma once

#include "core/analysis/energy/energy.h"

namespace hws {

/// Cuts a run's time into slots of a second, or of a sampling interval where that is longer.
class SlotClock
{
public:
    explicit SlotClock(const Run& run);

    /// GPUs, or processors where the run has none.
    DeviceKind kind() const { return m_kind; }
    /// The sampler is a device of that kind, with enough samples to be judged.
    bool takes(size_t sampler) const { return m_offsets[sampler].has_value(); }
    size_t slotCount() const { return m_slotCount; }
    double width() const { return m_width; }
    /// One slot is as long as the shortest stall.
    bool isSlow() const { return m_width >= 2; }
    /// In the sampler's own time.
    double startOfSlot(size_t slot, size_t sampler) const { return double(slot) * m_width - *m_offsets[sampler]; }
    size_t slotOf(double time, size_t sampler) const;
    /// How many slots it takes to last that long.
    size_t slotsFor(double seconds) const;

private:
    DeviceKind m_kind = DeviceKind::Gpu;
    /// Leads from each sampler's time to that since the first slot began.
    std::vector<std::optional<double>> m_offsets;
    double m_width = 1;
    size_t m_slotCount = 0;
};

/// The means of one device in each slot that it has samples in. A mean without readings is NaN.
struct SlottedDevice {
    size_t sampler = 0;
    size_t firstSlot = 0;
    // A job may have thousands of devices, and these only sort its energy into parts, so floats are enough.
    std::vector<float> joules;
    std::vector<float> watts;
    /// Empty where no utilisation was recorded.
    std::vector<float> percents;

    size_t size() const { return joules.size(); }
};

/// Empty for a sampler that the clock does not take, or whose energy over time is unknown.
SlottedDevice slotsOf(const Run& run, size_t sampler, const EnergyCurve& energy, const SlotClock& clock);

} // namespace hws
