#pragma once

#include "core/model/program_log.h"
#include "core/readers/input.h"

namespace hws {

/// A line that the user has made the beginning of a phase.
struct NamedLine {
    quint32 place = 0;
    QString name;
};

struct NamedLines {
    std::vector<NamedLine> lines;
    /// That of a rule which matches the lines of the steps, or else the usual one.
    QString stepName = stepPhaseName();
    /// Some of the lines are those of steps, which the named phases then contain.
    bool namesSomeSteps = false;
    QStringList unmatchedRules;
};

/// Applies rules of NAME=REGEX, and sets the roles of the lines. Throws Error for a pattern that is too costly.
NamedLines applyPhaseRules(ProgramLog& log, const QStringList& rules, const LoadProgress* progress);

/// Gives the log the start of each step, whose line is at these places.
void findStepStarts(ProgramLog& log, const std::vector<quint32>& places, const std::vector<NamedLine>& named);

/// The steps in time order. Where there are more than `most`, neighbours are taken together.
std::vector<Span> stepSpans(const ProgramLog& log, const QString& name, size_t most);

/// Where each of these steps and each named phase begins, and where a step ends that nothing follows at once.
std::vector<Event> phaseEvents(const ProgramLog& log, const std::vector<Span>& steps,
                               const std::vector<NamedLine>& named);

} // namespace hws
