#pragma once

#include "core/model/text.h"

#include <QRegularExpression>

namespace hws {

/// A line of a program's log that matches begins the phase.
struct PhaseRule {
    QString name;
    QRegularExpression pattern;

    /// NAME=REGEX. Nothing where either is missing, or the pattern is none.
    static std::optional<PhaseRule> parse(const QString& text);
};

/// The pattern for all lines that differ from this message only in their numbers.
QString patternOfLinesLike(const QString& message);

} // namespace hws
