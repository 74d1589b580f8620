#include "core/analysis/statistics/welch.h"

#include <boost/math/distributions/students_t.hpp>

#include <numeric>

namespace hws {

std::optional<MeanError> errorOfMean(const std::vector<double>& values)
{
    if (values.size() < 2)
        return std::nullopt;
    const auto count = static_cast<double>(values.size());
    const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
    double squares = 0;
    for (const double value : values)
        squares += (value - mean) * (value - mean);
    return MeanError{squares / (count - 1) / count, values.size()};
}

std::optional<double> welchMargin(MeanError first, MeanError second)
{
    const double variance = first.variance + second.variance;
    if (!std::isfinite(variance))
        return std::nullopt;
    if (variance == 0)
        return 0;
    const double share = first.variance / variance;
    const double freedom = 1 / (share * share / static_cast<double>(first.count - 1) +
                                (1 - share) * (1 - share) / static_cast<double>(second.count - 1));
    return studentQuantile(freedom, 0.025) * std::sqrt(variance);
}

double studentQuantile(double freedom, double chanceAbove)
{
    // Boost would otherwise work in long double, whose tables it sets up at every start of the program.
    using Policy = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
    return boost::math::quantile(boost::math::students_t_distribution<double, Policy>(freedom), 1 - chanceAbove);
}

} // namespace hws
