#include "core/readers/perf/perf_lines.h"
#include "core/readers/text_scan.h"

namespace hws {
namespace {

/// Digits with marks between them. Locales group with apostrophes and with spaces from outside ASCII too.
bool isGroupedNumber(std::string_view word)
{
    const auto fits = [](char character) {
        return scan::isDigit(character) || character == '.' || character == ',' || character == '\'' ||
               static_cast<unsigned char>(character) >= 0x80;
    };
    return !word.empty() && scan::isDigit(word.front()) && scan::isDigit(word.back()) &&
           std::ranges::all_of(word, fits);
}

/// Removes the value from the front of `line`. It is empty for a missing count.
std::optional<std::string_view> takeTextValue(std::string_view& line)
{
    line = scan::trimmed(line);
    if (const std::string_view word = line.substr(0, line.starts_with('<') ? line.find('>') + 1 : 0);
        isMissingCount(word)) {
        line.remove_prefix(word.size());
        return std::string_view();
    }
    const std::string_view whole = line;
    std::string_view rest = line;
    if (!isGroupedNumber(scan::takeWord(rest)))
        return std::nullopt;
    // Pasting turns the narrow spaces between groups into plain ones.
    do {
        line = rest;
    } while (rest.size() > 1 && rest[0] == ' ' && scan::isDigit(rest[1]) && isGroupedNumber(scan::takeWord(rest)));
    return whole.substr(0, whole.size() - line.size());
}

/// Removes the CPU, core or thread from the front of `line`. A thread's name may hold blanks.
std::string_view takeTextPart(std::string_view& line)
{
    line = scan::trimmed(line);
    std::string_view rest = line;
    std::string_view word = scan::takeWord(rest);
    if (isGroupedNumber(word) || word.starts_with('<'))
        return {};
    if (isPerfAggregate(word)) {
        line = isWholeNumber(scan::takeWord(rest)) ? rest : std::string_view();
        return word;
    }
    while (!word.empty() && !isPerfPart(word))
        word = scan::takeWord(rest);
    const std::string_view part = line.substr(0, line.size() - rest.size());
    line = rest;
    return part;
}

/// Removes "( +- 5.03% )" and "(30.76%)" from the end of `line`. Old versions print "[30.76%]".
void takeTextPercents(std::string_view& line, PerfCount& count)
{
    while (line.ends_with(')') || line.ends_with(']')) {
        const size_t opening = line.find_last_of("([");
        if (opening == std::string_view::npos)
            return;
        std::string_view inside = scan::trimmed(line.substr(opening + 1, line.size() - opening - 2));
        const bool isError = scan::skipPrefix(inside, "+-");
        scan::skipPrefix(inside, "scaled from");
        if (!inside.ends_with('%'))
            return;
        inside = scan::trimmed(inside.substr(0, inside.size() - 1));
        (isError ? count.errorPercent : count.runningPercent) = plainDecimal(inside);
        count.decimalMark = decimalMarkOf(inside);
        line = scan::trimmed(line.substr(0, opening));
    }
}

/// With the PMU that `--no-merge` prints behind an event: "cycles [cpu_core]".
std::string_view takeTextName(std::string_view& names)
{
    const std::string_view name = scan::takeWord(names);
    std::string_view rest = names;
    const std::string_view next = scan::takeWord(rest);
    if (!names.starts_with(" [") || !next.ends_with(']'))
        return name;
    names = rest;
    return {name.begin(), next.end()};
}

/// `names` follows the value: a unit, an event and a cgroup, of which only the event is sure to be there.
bool readTextNames(std::string_view names, PerfCount& count)
{
    const bool leavesRoomForUnit = names.starts_with("  ");
    const std::string_view first = takeTextName(names);
    const std::string_view second = takeTextName(names);
    if (second.starts_with('(') && second.ends_with(')')) {
        count.event = first;
        count.unit = second.substr(1, second.size() - 2);
    } else if (!second.empty() && (!leavesRoomForUnit || first == "msec" || first == "ns" || first == "Joules")) {
        count.unit = first;
        count.event = second;
    } else {
        count.event = first;
        count.cgroup = second;
    }
    if (count.cgroup.empty())
        count.cgroup = scan::takeWord(names);
    return scan::takeWord(names).empty() && isPerfUnitAndEvent(count.unit, count.event);
}

} // namespace

std::optional<PerfCount> parsePerfText(std::string_view line, bool hasTime)
{
    PerfCount count;
    if (hasTime) {
        const std::string_view stamp = scan::takeWord(line);
        count.time = decimalMarkOf(stamp) == '.' ? plainDecimal(stamp) : std::nullopt;
        if (!count.time)
            return std::nullopt;
    }
    takeTextPercents(line, count);
    if (const size_t hash = line.find(" #"); hash != std::string_view::npos) {
        std::string_view comment = line.substr(hash + 2);
        if (const std::string_view figure = scan::takeWord(comment); count.decimalMark == 0 && plainDecimal(figure))
            count.decimalMark = decimalMarkOf(figure);
        line = line.substr(0, hash);
    }
    count.part = takeTextPart(line);
    const std::optional<std::string_view> value = takeTextValue(line);
    if (!value || !readTextNames(line, count))
        return std::nullopt;
    count.value = *value;
    return count;
}

} // namespace hws
