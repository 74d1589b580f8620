#pragma once

#include "core/analysis/comparison_limit.h"
#include "core/analysis/run_summary.h"

#include <QHash>

namespace hws {

/// One run, or the repeats of one experiment.
struct ComparedSide {
    struct Member {
        QString label;
        const Run* run = nullptr;
        const RunSummary* summary = nullptr;
    };

    std::vector<Member> members;

    const QString& label() const { return members.front().label; }
};

struct Change {
    /// Index into Comparison::sides, from 1.
    size_t side = 0;
    /// Empty for the whole run.
    std::optional<QString> phase;
    Quantity quantity = Quantity::Time;
    /// Means over the repeats.
    std::optional<double> baseline;
    std::optional<double> value;
    std::optional<double> percent;
    /// The 95% Welch interval of the percentage, given two or more runs on each side.
    std::optional<Range> interval;
};

struct Spread {
    /// 100 × (highest − lowest) / lowest
    double percent = 0;
    /// Indices into Comparison::sides; the same one where all are equal.
    size_t lowest = 0;
    size_t highest = 0;
};

struct KeyDifference {
    QString phase;
    Quantity quantity = Quantity::Time;
    Spread spread;
};

/// Sets runs against the first side. The runs must outlive it.
class Comparison
{
public:
    using Measure = std::optional<double> (*)(const Phase&);

    explicit Comparison(std::vector<ComparedSide> sides);

    const std::vector<ComparedSide>& sides() const { return m_sides; }
    /// Of all runs, in order of first appearance, then the spans. The second stage of one name is "name #2".
    const QStringList& phaseNames() const { return m_phaseNames; }

    /// The mean over a side's runs, if each of them has the figure. Without a phase, it is of the whole run.
    std::optional<double> mean(size_t side, const std::optional<QString>& phase, Measure measure) const;
    /// Every run of the side has the phase, and none failed in it or skipped it.
    bool completed(size_t side, const std::optional<QString>& phase) const;
    bool isTooShort(const QString& phase) const;
    /// Among two or more sides that completed the phase with a positive figure.
    std::optional<Spread> spread(const std::optional<QString>& phase, Measure measure) const;

    Change change(size_t side, const std::optional<QString>& phase, Quantity quantity) const;
    /// For each side, of the whole run and then each phase; without the quantities that neither side has.
    std::vector<Change> changes() const;
    /// The phases whose spread is 5% or more, the largest first.
    std::vector<KeyDifference> keyDifferences() const;

private:
    struct Figures {
        Phase whole;
        QHash<QString, const Phase*> phases;

        const Phase* find(const std::optional<QString>& phase) const { return phase ? phases.value(*phase) : &whole; }
    };

    Values values(size_t side, const std::optional<QString>& phase, Measure measure) const;

    std::vector<ComparedSide> m_sides;
    /// By side, then member.
    std::vector<std::vector<Figures>> m_figures;
    QStringList m_phaseNames;
    qsizetype m_firstSpan = 0;
};

Comparison::Measure measureOf(Quantity quantity);

/// "error" if any stage failed, else "pending" if any is unfinished, else "ok"; empty for a run without stages.
QString runStatus(const Run& run);

} // namespace hws
