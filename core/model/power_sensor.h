#pragma once

#include <optional>

namespace hws {

/// How a device's power readings follow its true power. All times are in seconds.
struct PowerSensor {
    /// The joules that had been used, and that the readings had yet to show.
    struct Pending {
        double atFirstSample = 0;
        double atLastSample = 0;
    };

    /// The longest window of any known sensor.
    static constexpr double longWindow = 1;

    /// Each reading is the mean over this time. Empty where that is unknown.
    std::optional<double> window;
    /// From one update to the next.
    double period = 0.1;
    /// Sensors of its kind average over up to the long window.
    bool mayLag = false;
    /// Set where a range was cut from a longer recording.
    std::optional<Pending> pending;

    /// How far the readings trail the power. An unknown window is taken as the long one.
    double lag() const
    {
        // Fitted against an external meter; docs/measurement.md has the runs.
        constexpr double lagOfLongWindow = 0.6;
        return window.value_or(longWindow) < longWindow ? (*window + period) / 2 : lagOfLongWindow;
    }
    /// The power between two windows goes unseen.
    bool hasBlindSpots() const { return window && *window < period; }
};

} // namespace hws
