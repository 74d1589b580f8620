#pragma once

#include "core/analysis/energy/energy.h"
#include "core/model/grid_intensity.h"
#include "core/model/ledger.h"

#include <set>

namespace hws {

struct SamplerSummary {
    std::optional<double> duration;
    std::optional<double> energy;
    EnergyCurve::Method energyMethod = EnergyCurve::Method::Unknown;
    std::optional<double> powerIntegral;
    /// Weighted by time, from the power series.
    std::optional<double> meanPower;
    /// From the lowest sample to the peak.
    std::optional<Range> powerRange;
    bool readsZero = false;
    /// The counter and the power readings disagree, so a mean power must say which it comes from.
    bool hasMismatch = false;
    /// As EnergyCurve has it.
    bool isCounterAsRead = false;
    Completeness completeness;
    /// Its energy is part of the run's.
    bool isCounted = true;
    /// Its doubts are the run's: it counts, and is no log without a meter beside devices that have one.
    bool bearsOnFigures = true;

    std::optional<double> peakPower() const { return powerRange ? std::optional(powerRange->high) : std::nullopt; }
};

/// One unbroken stretch of a phase or span, for a timeline.
struct PhaseStretch {
    QString name;
    Range range;
    bool isSpan = false;
    /// As Event has it.
    int count = 1;
};

struct Findings;

/// The sum of the devices' power as it was last worked out, which a run that has grown since only has to extend.
struct KeptTotalPower {
    /// For each device in it.
    Values offsets;
    std::vector<size_t> sampleCounts;
    /// On the shared axis.
    Column times;
    Column watts;
};

/// Where the time and the energy of a run went.
struct RunSummary {
    std::optional<double> duration;
    std::optional<double> energy;
    /// The domains that the energy covers: "CPU packages + DRAM".
    QString energyScope;
    /// The kinds of the devices in it; empty where the file states the energy.
    std::set<DeviceKind> energyKinds;
    Completeness completeness;
    /// A shorter phase or range is blurred by the window of a sensor.
    double shortestTrustedStretch = 0;
    /// A range was cut from the run, and is too short for its sensors.
    bool isTooShort = false;
    /// The energy over the duration.
    std::optional<double> meanPower;
    /// The sampler with the highest single power sample.
    std::optional<size_t> peakSampler;
    /// Parallel to the run's samplers.
    std::vector<SamplerSummary> samplers;
    /// They add up to the run.
    std::vector<Phase> phases;
    /// The same for people, to whom "step 0" to "step 499" are one.
    std::vector<Phase> shownPhases;
    /// Pairs such as cg_start and cg_end. They may nest, and are no part of any total.
    std::vector<Phase> spans;
    /// The stages, or the stretches of the sampler `timelineSampler`, in its own time.
    std::vector<PhaseStretch> timeline;
    std::optional<size_t> timelineSampler;
    Ledger ledger;
    /// The reader's warnings, then the doubts about the figures.
    std::vector<Warning> warnings;
    /// What a reader of the figures should know, though nothing is wrong.
    QStringList notes;

    /// Above 0 where ranks have evidently recorded the same devices, and so many share a node.
    int likelyRanksPerNode = 0;

    /// Set where the samples were dropped, and it could no longer be worked out.
    std::optional<RunIntensity> intensity;

    /// For ranges that are asked about later.
    std::shared_ptr<const CumulativeEnergies> energies = std::make_shared<CumulativeEnergies>();
    /// Null until findInRun() is first called.
    Memo<std::shared_ptr<const Findings>> keptFindings;
    Memo<KeptTotalPower> keptTotalPower;

    qint64 devicesInEnergy() const;
    bool hasMismatch() const;
};

RunSummary summarise(const Run& run);

/// The whole run, for what measures phases.
Phase asOnePhase(const Run& run, const RunSummary& summary);

/// "error" if any stage failed, else "pending" if any is unfinished, else "ok"; empty for a run without stages.
QString runStatus(const Run& run);

} // namespace hws
