#pragma once

#include "core/analysis/run_summary.h"

namespace hws {

/// A phase with fewer is too short to trust.
constexpr size_t fewestTrustedSamples = 10;

/// The phases of one sampler, which cover its sampled time exactly, and then its spans.
std::vector<PhaseStretch> phaseStretches(const Sampler& sampler);

/// The same for the time that it should have sampled.
std::vector<PhaseStretch> expectedStretches(const Sampler& sampler);

/// For each sample, the index of its phase among the sampler's `stretches`; -1 where it has no times.
std::vector<int> phaseOfEachSample(const Sampler& sampler, const std::vector<PhaseStretch>& stretches);

/// One sampler's figures for these ranges together, which are in time order. What lies outside its samples has none.
Phase figuresOf(const Sampler& sampler, const EnergyCurve& energy, const std::vector<Range>& ranges);

/// Rolls up one sampler's phases, or else its spans, by name.
std::vector<Phase> rollUp(const Sampler& sampler, const EnergyCurve& energy, const std::vector<PhaseStretch>& stretches,
                          bool spans);

/// Adds the energy of another device, or of another stretch of time, and its doubts.
void addEnergyOf(Phase& total, const Phase& part);

/// The unknown lag of its sensors could move its energy by over 5%.
bool isBlurredByUnknownLag(const Phase& phase);

/// Across samplers, a phase's energy is the sum and its duration the longest. The result is in order of start.
std::vector<Phase> combinePhases(const std::vector<std::vector<Phase>>& ofEachSampler);

/// Puts the device's name before a doubt, unless that is empty.
QString ofDevice(const Sampler& sampler, const QString& doubt);
Completeness ofDevice(const Sampler& sampler, const Completeness& completeness);

} // namespace hws
