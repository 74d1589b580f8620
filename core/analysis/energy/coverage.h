#pragma once

#include "core/analysis/energy/lapse.h"
#include "core/model/completeness.h"

namespace hws {

/// The one place that decides whether a device's samples cover what a figure stands for. docs/measurement.md has the
/// rules.
class Coverage
{
public:
    /// The sampler has samples. The lapses are those of its energy, in order. Both must outlive it.
    Coverage(const Sampler& sampler, const std::vector<Lapse>& lapses);

    /// The sampled time, and each end beyond it that is too long to be the wait between two samples.
    Range expected() const { return m_expected; }
    bool endsEarly() const { return m_expected.high > m_sampled.high; }

    /// Of the figures for these stretches together.
    Completeness of(const std::vector<Range>& stretches) const;
    Completeness ofAll() const { return of({m_expected}); }

private:
    QString unsampledEndText(bool isLate) const;

    const Sampler& m_sampler;
    const std::vector<Lapse>& m_lapses;
    Range m_sampled;
    Range m_expected;
    double m_interval;
};

} // namespace hws
