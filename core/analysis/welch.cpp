#include "core/analysis/welch.h"

#include <boost/math/distributions/students_t.hpp>

#include <numeric>

namespace hws {
namespace {

double varianceOfMean(const std::vector<double>& values)
{
    const auto count = static_cast<double>(values.size());
    const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
    double squares = 0;
    for (const double value : values)
        squares += (value - mean) * (value - mean);
    return squares / (count - 1) / count;
}

} // namespace

std::optional<double> welchMargin(const std::vector<double>& first, const std::vector<double>& second)
{
    if (first.size() < 2 || second.size() < 2)
        return std::nullopt;
    const double firstVariance = varianceOfMean(first);
    const double variance = firstVariance + varianceOfMean(second);
    if (!std::isfinite(variance))
        return std::nullopt;
    if (variance == 0)
        return 0;
    const double share = firstVariance / variance;
    const double freedom = 1 / (share * share / static_cast<double>(first.size() - 1) +
                                (1 - share) * (1 - share) / static_cast<double>(second.size() - 1));
    // Boost would otherwise work in long double, whose tables it sets up at every start of the program.
    using Policy = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
    return boost::math::quantile(boost::math::students_t_distribution<double, Policy>(freedom), 0.975) *
           std::sqrt(variance);
}

} // namespace hws
