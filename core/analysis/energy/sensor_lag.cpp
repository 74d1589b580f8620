#include "core/analysis/energy/sensor_lag.h"

#include <cmath>

namespace hws {

Values lagCorrections(const PowerSensor& sensor, const Values& watts, const Values& integral)
{
    // The energy that a lagging sensor has not reported yet is about its lag times the power.
    Values pending(watts.size());
    double reading = *std::ranges::find_if(watts, [](double each) { return !std::isnan(each); });
    for (size_t sample = 0; sample < watts.size(); ++sample) {
        reading = std::isnan(watts[sample]) ? reading : watts[sample];
        pending[sample] = sensor.lag() * reading;
    }
    // Only the difference between the unreported energies at both ends counts. It is added at the end with the higher
    // power, where it distorts least.
    const PowerSensor::Pending atEnds = sensor.pending.value_or(PowerSensor::Pending());
    const double common = std::min(pending.front() - atEnds.atFirstSample, pending.back() - atEnds.atLastSample);

    Values corrections(watts.size());
    double placed = std::max(0.0, integral.back() + atEnds.atLastSample - atEnds.atFirstSample);
    for (size_t sample = watts.size(); sample-- > 1;) {
        if (sample + 1 < watts.size())
            placed = std::clamp(integral[sample] + pending[sample] - common - atEnds.atFirstSample, 0.0, placed);
        corrections[sample] = placed - integral[sample];
    }
    return corrections;
}

double shortestTrustedStretch(const PowerSensor& sensor)
{
    // Events are stamped to the millisecond at best, and 2 s between two of them must not read as less.
    constexpr double stampError = 0.002;
    return sensor.window ? 2 * *sensor.window - stampError : 0;
}

double meanUnbrokenSeconds(const std::vector<Range>& ranges)
{
    double seconds = 0;
    double count = 0;
    for (size_t index = 0; index < ranges.size(); ++index) {
        seconds += ranges[index].span();
        if (index == 0 || ranges[index].low > ranges[index - 1].high)
            ++count;
    }
    return count > 0 ? seconds / count : 0;
}

} // namespace hws
