#pragma once

#include "core/model/text.h"

#include <QHash>

namespace hws {

inline constexpr double joulesPerKwh = 3.6e6;

struct Work {
    /// Empty for the whole run.
    std::optional<QString> phase;
    double amount = 0;
    QString unit;
    /// Where the amount is to come from the program's log, the name of its figure.
    QString figure;

    QString unitOrWord() const { return unit.isEmpty() ? u"unit"_s : unit; }
};

/// What turns the energy of a run or a phase into further quantities. The user gives it, since no recording does.
struct Factors {
    /// What the devices would have used in that time at their idle power.
    std::optional<double> idleJoules;
    std::optional<Work> work;
    std::optional<double> pricePerKwh;
    QString currency;
    /// Where the grid's intensity varies, its mean weighted by the power.
    std::optional<double> gramsPerKwh;
    double pue = 1;
};

/// The factors of one run and of its phases.
struct RunFactors {
    Factors whole;
    /// Of phases, spans and families, by name. It is empty where the user has given nothing.
    QHash<QString, Factors> phases;
    /// The phase or the seconds that count as idle.
    QString idle;
    /// The name of the file that gives the carbon intensity, if one does.
    QString intensityFile;
    /// The sum over the devices that count.
    std::optional<double> idlePower;
    /// One for each setting that does not fit this run.
    QStringList problems;

    /// Without a phase, of the whole run.
    Factors of(const std::optional<QString>& phase) const { return phase ? phases.value(*phase) : whole; }
};

} // namespace hws
