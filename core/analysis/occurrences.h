#pragma once

#include "core/analysis/run_summary.h"

#include <QHash>

namespace hws {

/// Names that differ only in a number are one phase to people: "step 0" to "step 499" are "step N".
class PhaseFamilies
{
public:
    explicit PhaseFamilies(const std::vector<Phase>& phases);

    /// The name itself where it has too few siblings.
    QString of(const QString& name) const { return m_families.value(name, name); }

private:
    QHash<QString, QString> m_families;
};

/// The summary's phases with each family in one.
std::vector<Phase> phasesByFamily(const Run& run, const RunSummary& summary);

/// A phase or family that comes again and again.
struct Repetition {
    QString name;
    /// In time order, as RunSummary::timeline has them.
    std::vector<PhaseStretch> occurrences;

    Values durations() const;
};

/// The longest in total comes first.
std::vector<Repetition> repetitionsOf(const Run& run, const RunSummary& summary);

/// The joules of each occurrence of each. A list is empty where the energy is not whole, or a device counts otherwise.
std::vector<Values> occurrenceEnergies(const Run& run, const RunSummary& summary,
                                       const std::vector<Repetition>& repetitions);

} // namespace hws
