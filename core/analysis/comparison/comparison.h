#pragma once

#include "core/analysis/comparison/comparison_limit.h"
#include "core/analysis/open_run.h"
#include "core/analysis/statistics/welch.h"

#include <QHash>
#include <QSet>

#include <variant>

namespace hws {

/// One run, or the repeats of one experiment.
struct ComparedSide {
    struct Member {
        QString label;
        const Run* run = nullptr;
        const RunSummary* summary = nullptr;
        RunFactors factors;
    };

    std::vector<Member> members;

    /// What people call the repeats together; empty where only their labels tell them from the others.
    QString groupName;

    /// Set for a point of a sweep, which goes by this name also in JSON and CSV.
    QString setting;

    /// It stands for its runs by their median and not their mean, and has no interval.
    bool isByMedian = false;

    static ComparedSide of(const std::vector<const OpenRun*>& runs);

    const QString& label() const { return setting.isEmpty() ? members.front().label : setting; }
    const QString& spokenName() const { return groupName.isEmpty() ? label() : groupName; }
};

struct FigureChange {
    /// Index into Comparison::sides, from 1.
    size_t side = 0;
    /// Empty for the whole run.
    std::optional<QString> phase;
    Quantity quantity = Quantity::Time;
    /// Means over the repeats.
    std::optional<double> baseline;
    std::optional<double> value;
    /// In points, for a quantity that changes by them.
    std::optional<double> percent;
    /// The 95% Welch interval of the percentage, given two or more runs on each side.
    std::optional<Range> interval;
    /// Why it is no saving and no loss, whatever its percentage; empty where both figures are whole and alike.
    QString doubt;

    bool isComplete() const { return doubt.isEmpty(); }
    bool isWithinNoise() const { return interval && interval->contains(0); }
};

struct Spread {
    /// 100 × (highest − lowest) / lowest
    double percent = 0;
    /// Indices into Comparison::sides; the same one where all are equal.
    size_t lowest = 0;
    size_t highest = 0;
};

/// Why a run's figure cannot be set against the baseline's.
struct ComparisonDoubt {
    const ComparedSide::Member* member = nullptr;
    QString reason;
};

struct KeyDifference {
    QString phase;
    Quantity quantity = Quantity::Time;
    Spread spread;
};

/// What is compared: a quantity, or a number that only some phases have, such as their memory.
using Measured = std::variant<Quantity, Measure>;

/// Sets runs against the first side. The runs must outlive it.
class Comparison
{
public:
    enum class Phases { AsRecorded, ByFamily };

    explicit Comparison(std::vector<ComparedSide> sides, Phases phases = Phases::AsRecorded);

    const std::vector<ComparedSide>& sides() const { return m_sides; }
    /// Of all runs, in order of first appearance, then the spans. The second stage of one name is "name #2".
    const QStringList& phaseNames() const { return m_phaseNames; }

    /// Those that the runs have beside the time and the energy.
    const std::vector<Quantity>& furtherQuantities() const { return m_furtherQuantities; }
    /// The time, the energy and those.
    std::vector<Quantity> quantities() const;
    QString unitOf(Quantity quantity, const std::optional<QString>& phase) const;

    /// The mean over a side's runs, if each of them has the figure. Without a phase, it is of the whole run.
    std::optional<double> mean(size_t side, const std::optional<QString>& phase, const Measured& measured) const;
    /// That mean with its unit and its doubt.
    Figure figure(size_t side, const std::optional<QString>& phase, Quantity quantity) const;
    bool hasPhase(const QString& phase) const { return m_knownPhases.contains(phase); }
    /// Without the spans.
    QStringList partsOfRun() const { return m_phaseNames.first(m_firstSpan); }
    /// The first among the side's runs: a figure that is not whole, or that covers less than the baseline's.
    std::optional<ComparisonDoubt> doubt(size_t side, const std::optional<QString>& phase, Quantity quantity) const;
    bool isTooShort(const QString& phase) const;
    const ComparedSide::Member* memberTooShort(size_t side, const std::optional<QString>& phase) const;
    /// How many devices are in the energy of the side's run that has most.
    qint64 devicesInEnergy(size_t side) const { return m_figures[side][m_fullest[side]].devicesInEnergy; }
    /// Every run of the side has the phase, and none failed in it or skipped it.
    bool hasRunThrough(size_t side, const std::optional<QString>& phase) const;
    /// The first of the side's runs that has no such figure.
    const ComparedSide::Member* memberWithout(size_t side, const std::optional<QString>& phase,
                                              const Measured& measured) const;
    /// Among two or more sides whose figure is positive and whole. `quantity` says whose doubts count.
    std::optional<Spread> spread(const std::optional<QString>& phase, const Measured& measured,
                                 Quantity quantity) const;
    /// The same, but nothing where the two ends lie within each other's noise, or cover different devices.
    std::optional<Spread> clearSpread(const std::optional<QString>& phase, Quantity quantity) const;

    FigureChange change(size_t side, const std::optional<QString>& phase, Quantity quantity) const;
    /// From the baseline's lowest run to the side's highest, in percent. Nothing unless the runs of one of the two
    /// differ by too much to be repeats, as where a log was appended to by another job.
    std::optional<double> changeBetweenUnlikeRuns(size_t side, const std::optional<QString>& phase,
                                                  Quantity quantity) const;
    /// Of the whole run's energy times its duration.
    FigureChange energyDelayChange(size_t side) const;
    /// Half the width of the 95% interval of the difference between two sides' means, given repeats on both.
    std::optional<double> margin(size_t first, size_t second, const std::optional<QString>& phase,
                                 Quantity quantity) const;
    /// The 95% interval of a side's mean, given two or more runs.
    std::optional<Range> intervalOfMean(size_t side, const std::optional<QString>& phase,
                                        const Measured& measured) const;
    /// For each side, of the whole run and then each phase, in quantities() and the named ones. A figure that neither
    /// side has is left out.
    std::vector<FigureChange> changes(const std::vector<Quantity>& named = {}) const;
    /// The joules in that part of the ledger, if each of the side's runs has a ledger.
    std::optional<double> meanOfPart(size_t side, LedgerPart part) const;
    /// The phases whose spread is 5% or more, the largest first.
    std::vector<KeyDifference> keyDifferences() const;

private:
    struct Figures {
        Phase whole;
        QHash<QString, const Phase*> phases;
        qint64 devicesInEnergy = 0;

        const Phase* find(const std::optional<QString>& phase) const { return phase ? phases.value(*phase) : &whole; }
    };

    std::optional<double> valueOf(size_t side, size_t member, const std::optional<QString>& phase,
                                  const Measured& measured) const;
    Values values(size_t side, const std::optional<QString>& phase, const Measured& measured) const;
    std::optional<double> middleOf(size_t side, const Values& all) const;

    std::vector<ComparedSide> m_sides;
    /// By side, then member.
    std::vector<std::vector<Figures>> m_figures;
    /// For each side, its first run with the most devices. The others have lost some.
    std::vector<size_t> m_fullest;
    std::vector<Quantity> m_furtherQuantities;
    QStringList m_phaseNames;
    QSet<QString> m_knownPhases;
    qsizetype m_firstSpan = 0;
};

} // namespace hws
