#pragma once

#include "core/workspace/alignment.h"
#include "core/workspace/settings/value_types.h"

#include <QHash>

namespace hws {

/// The energy of a run and its phases above idle, and for each unit of work.
struct Answers {
    struct Figures {
        /// What the others are worked out from.
        std::optional<double> energy;
        QString doubt;
        std::optional<double> aboveIdle;
        std::optional<Work> work;

        std::optional<double> perWork() const
        {
            return work && energy ? std::optional(*energy / work->amount) : std::nullopt;
        }
    };

    /// The sum over the devices that count.
    std::optional<double> idlePower;
    Figures whole;
    /// Of phases, spans and families, by name.
    QHash<QString, Figures> phases;
    /// One for each question that has no answer.
    QStringList problems;
};

Answers answersOf(const OpenRun& run, const TimeAxis& axis, const Settings& settings);

/// A phase that is called idle, in any letter case; or else empty.
QString evidentIdlePhase(const RunSummary& summary);

/// Throws an Error for the first question that a selected run cannot answer.
void requireAnswers(const Workspace& workspace, const TimeAxis& axis);

} // namespace hws
