#pragma once

#include "core/analysis/energy/lapse.h"
#include "core/model/memo.h"
#include "core/model/run.h"
#include <map>

namespace hws {

/// The joules that a sampler has used up to each of its times. docs/measurement.md has the rules.
struct EnergyCurve {
    enum class Method { Unknown, Counter, PowerIntegral };

    Method method = Method::Unknown;
    /// As long as the sampler's times and starting at 0; empty where the energy or its times are unknown.
    Values joules;
    /// For a power sensor that may lag, what its lag adds to the integral at each time; otherwise empty. It is part of
    /// `joules` only where the sensor's window is known.
    Values lagJoules;
    /// The total of a counter whose readings have no times.
    std::optional<double> untimedJoules;
    /// Where the counter was used and there is power too: what the power integrates to.
    std::optional<double> powerIntegral;
    /// The power reads 0 throughout, which is a missing reading and not an idle device.
    bool readsZero = false;
    /// The counter and the power integral differ by more than 5%.
    bool hasMismatch = false;
    /// The counter needed no mending, so it differs from `joules` by its first reading alone.
    bool isCounterAsRead = false;
    /// In order.
    std::vector<Lapse> lapses;
    /// What spoils every figure from it, whatever the samples cover; otherwise empty.
    QString doubt;
    std::vector<Warning> warnings;

    std::optional<double> total() const;
    /// Interpolates linearly at both ends, so adjoining ranges add up exactly. `times` are the sampler's.
    std::optional<double> between(const Column& times, Range range) const;
    std::optional<double> lagBetween(const Column& times, Range range) const;
};

EnergyCurve energyCurve(const Sampler& sampler);

/// The series that stands for the device's energy: its power, or else its counter. It may be null.
const Series* meterOf(const Sampler& sampler);

/// For the sampler's meter, the sampler's curve; for any other consumed power, its own integral; else unknown.
EnergyCurve energyCurve(const Sampler& sampler, const Series& series);

/// Keeps the curve of each series that it is asked about. The series must outlive it.
class CumulativeEnergies
{
public:
    std::optional<double> between(const Sampler& sampler, const Series& series, Range range) const;

private:
    Memo<std::map<const Series*, Column>> m_joules;
};

} // namespace hws
