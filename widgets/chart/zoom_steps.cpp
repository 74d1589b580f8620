#include "widgets/chart/zoom_steps.h"

#include "core/workspace/charts/plot.h"

#include <cmath>

namespace hws {

Range scaledAbout(Range range, double anchor, double factor)
{
    const Range scaled{anchor + ((range.low - anchor) * factor), anchor + ((range.high - anchor) * factor)};
    return canZoomTo(scaled) ? scaled : range;
}

Range stepped(Range range, double factor, double shift)
{
    return scaledAbout(range, range.low + (range.span() / 2), factor).shifted(shift * range.span());
}

bool canZoomTo(Range range)
{
    return std::isfinite(range.span()) &&
           range.span() > 1e-9 * std::max({1e-3, std::abs(range.low), std::abs(range.high)});
}

double shortestZoom(const Plot& plot, Range whole)
{
    constexpr size_t samplesLookedAt = 256;
    double shortest = whole.span() / 100;
    for (const Curve& curve : plot.curves) {
        const Column& times = curve.sampler->times;
        for (size_t index = 1; index < std::min(times.size(), samplesLookedAt); ++index) {
            if (const double step = times[index] - times[index - 1]; step > 0)
                shortest = std::min(shortest, step);
        }
    }
    return shortest;
}

std::optional<Range> zoomWithin(Range wanted, Range whole)
{
    if (wanted.span() >= whole.span() * (1 - 1e-9))
        return std::nullopt;
    return wanted.shifted(std::max(0.0, whole.low - wanted.low) + std::min(0.0, whole.high - wanted.high));
}

} // namespace hws
