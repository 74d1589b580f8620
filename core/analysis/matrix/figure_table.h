#pragma once

#include "core/model/run.h"

#include <QRegularExpression>

namespace hws {

/// How to find one figure in what a benchmark printed.
struct FigureRule {
    QString name;
    /// Its first group is the number.
    QRegularExpression pattern;
    QString unit;
    std::optional<bool> higherIsBetter;
    /// It takes part in the search for outliers and clusters.
    bool isTested = true;
};

/// Nothing for empty text. Throws an Error with the line of the first mistake.
std::vector<FigureRule> parseFigureTable(const QString& yaml, const QString& file);

/// From the first match. A match that is no number adds a warning.
std::optional<double> extractFigure(const FigureRule& rule, const Run& run, std::vector<Warning>& warnings);

} // namespace hws
