#pragma once

#include "core/readers/perf/perf_block.h"

namespace hws {

constexpr std::string_view perfHeading = "Performance counter stats for ";
constexpr std::string_view perfStarted = "# started on ";
constexpr std::string_view perfJsonKey = "\"counter-value\"";

/// "#  time  counts unit events", which -I prints.
bool isIntervalHeading(std::string_view line);

// Each takes a trimmed line, and gives nothing for one that holds no count.

std::optional<PerfCount> parsePerfText(std::string_view line, bool hasTime);

/// Tries `separator` unless it is empty, and otherwise finds it.
std::optional<PerfCount> parsePerfCsv(std::string_view line, std::string_view& separator);

/// It ends as a count does, with the time and the share that the counter ran.
bool resemblesPerfCsv(std::string_view line, std::string_view separator);

std::optional<PerfCount> parsePerfJson(std::string_view line);

// What the three have in common.

/// A terminal echoes Ctrl+C in front of whatever perf prints next.
std::string_view perfLineContent(std::string_view line);

/// What perf, or a shell, prints when the measured program dies: "./triad: Segmentation fault".
bool reportsDeath(std::string_view line);

bool isWholeNumber(std::string_view text);

/// A number without grouping, with a point or a comma.
std::optional<double> plainDecimal(std::string_view text);

/// The first point or comma, or 0.
char decimalMarkOf(std::string_view text);

/// "<not counted>" or "<not supported>"
bool isMissingCount(std::string_view text);

/// "CPU0", or a thread such as "name-1234".
bool isPerfPart(std::string_view text);

/// "S0", "S0-D0-C1" or "N0", which the number of its CPUs follows.
bool isPerfAggregate(std::string_view text);

/// Tells a count from a line of the program that happens to have its shape.
bool isPerfUnitAndEvent(std::string_view unit, std::string_view event);

} // namespace hws
