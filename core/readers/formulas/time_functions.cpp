#include "core/readers/formulas/time_functions.h"

#include <cmath>

namespace hws {

Values movingMean(const Sampler& sampler, const Values& values, double seconds)
{
    const Values times = sampler.times.decoded();
    // Times such as 0.3 - 0.2 are not exact, and would drop a neighbour on one side.
    const double reach = seconds / 2 * (1 + 1e-9);
    // The window is two sums that only grow, since taking a spike out of one sum again would leave its rounding.
    Values olderFrom(values.size());
    double newer = 0;
    size_t middle = 0;
    size_t count = 0;
    Values means(values.size(), std::nan(""));
    const auto valueOrZero = [&](size_t sample) { return std::isnan(values[sample]) ? 0 : values[sample]; };
    for (size_t sample = 0, first = 0, end = 0; sample < values.size(); ++sample) {
        for (; end < values.size() && times[end] - times[sample] <= reach; ++end) {
            newer += valueOrZero(end);
            count += std::isnan(values[end]) ? 0 : 1;
        }
        for (; times[sample] - times[first] > reach; ++first)
            count -= std::isnan(values[first]) ? 0 : 1;
        if (first >= middle) {
            double sum = 0;
            for (size_t older = end; older-- > first;)
                olderFrom[older] = sum += valueOrZero(older);
            middle = end;
            newer = 0;
        }
        if (!std::isnan(values[sample]))
            means[sample] = (olderFrom[first] + newer) / double(count);
    }
    return means;
}

Values rateOfChange(const Sampler& sampler, const Values& values)
{
    const Values times = sampler.times.decoded();
    Values rates(values.size(), std::nan(""));
    for (size_t sample = 1; sample < values.size(); ++sample) {
        if (times[sample] > times[sample - 1])
            rates[sample] = (values[sample] - values[sample - 1]) / (times[sample] - times[sample - 1]);
    }
    return rates;
}

Values runningIntegral(const Sampler& sampler, const Values& values, bool areMeansSinceLast)
{
    const Values times = sampler.times.decoded();
    Values integral(values.size(), std::nan(""));
    std::optional<size_t> last;
    double total = 0;
    for (size_t sample = 0; sample < values.size(); ++sample) {
        if (std::isnan(values[sample]))
            continue;
        if (last)
            total += (areMeansSinceLast ? values[sample] : (values[*last] + values[sample]) / 2) *
                     (times[sample] - times[*last]);
        // A first mean covers the step that leads to it.
        else if (areMeansSinceLast && sample > 0)
            total = values[sample] * (times[sample] - times[sample - 1]);
        integral[sample] = total;
        last = sample;
    }
    return integral;
}

} // namespace hws
