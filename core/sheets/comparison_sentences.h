#pragma once

#include "core/analysis/comparison/gate.h"
#include "core/sheets/sheet.h"

namespace hws {

/// "main (3 runs)", or the name alone for one run.
QString sideTitle(const ComparedSide& side);

/// Where the answer of a comparison stands.
enum class AnswerStyle {
    AmongSentences,
    /// That of two sides is the box's lead.
    Leads,
    /// Another box has it. The phases are left to the tables.
    IsSweep
};

/// Failures, the whole run, and then the phases that explain most of it: "solve: 15.0% faster, 9.1% less energy".
Box keyDifferencesBox(const Comparison& comparison, AnswerStyle answer = AnswerStyle::AmongSentences);

/// Each limit of a gate, with its verdict.
Box limitsBox(const Comparison& comparison, const std::vector<LimitCheck>& checks);

/// "-15.0%", or with repeats "-15.0% (-16.2% to -13.8%)".
Table::Cell changeCell(const FigureChange& change);

} // namespace hws
