#pragma once

#include "core/analysis/run_summary.h"

namespace hws {

/// A phase with fewer is too short to trust.
constexpr size_t fewestTrustedSamples = 10;

/// The phases of one sampler, which cover its sampled time exactly, and then its spans.
std::vector<PhaseStretch> phaseStretches(const Sampler& sampler);

/// For each sample, the index of its phase among the sampler's `stretches`; -1 where it has no times.
std::vector<int> phaseOfEachSample(const Sampler& sampler, const std::vector<PhaseStretch>& stretches);

/// Rolls up one sampler's phases, or else its spans, by name.
std::vector<Phase> rollUp(const Sampler& sampler, const EnergyCurve& energy, const std::vector<PhaseStretch>& stretches,
                          bool spans);

/// Across samplers, a phase's energy is the sum and its duration the longest. The result is in order of start.
std::vector<Phase> combinePhases(const std::vector<std::vector<Phase>>& ofEachSampler);

/// Puts the device's name before a doubt, unless that is empty.
QString ofDevice(const Sampler& sampler, const QString& doubt);

} // namespace hws
