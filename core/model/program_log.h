#pragma once

#include "core/model/log_text.h"
#include "core/model/sampler.h"

#include <memory>

namespace hws {

/// What a job has printed during one run. docs/program-logs.md has the rules.
struct ProgramLog {
    enum class Role : quint8 {
        Mark,
        /// It ends a step.
        Step,
        /// It begins a phase, or is an end of a span.
        Boundary,
    };

    /// A number that the line of each step names.
    struct Figure {
        /// In lower case, with "_" between its words.
        QString name;
        /// One for each step.
        Column values;
        bool isRunningTotal = false;

        bool isRate() const { return name.contains(u"_per_"); }
        /// "token" for "total_tokens".
        QString unitOfWork() const;
    };

    /// It may have the lines of other runs too.
    std::shared_ptr<const LogText> text;
    /// Those of this run, in time order. The times and the roles are parallel to them.
    std::vector<quint32> lines;
    Column times;
    std::vector<Role> roles;

    /// Time 0, as the run's first sampler has it.
    std::optional<qint64> originNs;
    /// The same on the clock of the lines, in seconds since 1970. A run without a date has one too.
    double clockAtZero = 0;

    Column stepStarts;
    Column stepEnds;
    /// How far the counter has moved in each, which is 10 for a program that prints every tenth step.
    Column advances;
    std::vector<Figure> figures;
    /// Those that the log states, with the steps of a trace among them.
    std::vector<Span> spans;
    /// A trace covers only a part of its job.
    bool coversJob = true;

    size_t size() const { return lines.size(); }
    QString textOf(size_t place) const { return text->text(lines[place]); }
    QString messageOf(size_t place) const { return text->message(lines[place]); }
    quint32 shapeOf(size_t place) const { return text->shapeOf(lines[place]); }

    /// Their places. Letter case does not matter.
    std::vector<quint32> linesContaining(const QString& words) const;

    /// What to add to its times to have those of the sampler.
    double shiftTo(const Sampler& sampler) const;
    /// The figure of that name, or else the only one with that word in its name. A rate is none.
    const Figure* findAmount(const QString& name) const;
    /// One that can only be the work done, such as a running total of tokens; or null.
    const Figure* evidentWork() const;
    /// How much of it each step has done.
    Values amountsOf(const Figure& figure) const;
    /// Of such amounts. A step counts by the share of its time that lies in the range.
    double amountWithin(const Values& amounts, Range time) const;
};

QString stepPhaseName();
/// Of the span from a log's first line to its last.
QString jobSpanName();
/// In an excerpt of a log, it stands for a line that was left out.
inline constexpr std::string_view withheldLine = "…";

} // namespace hws
