#include "core/readers/perf/perf_lines.h"

#include "core/readers/text_scan.h"
#include <array>

namespace hws {

bool isIntervalHeading(std::string_view line)
{
    return scan::takeWord(line) == "#" && scan::takeWord(line) == "time" && scan::contains(line, "counts") &&
           line.ends_with("events");
}

std::string_view perfLineContent(std::string_view line)
{
    line = scan::lineContent(line);
    while (scan::skipPrefix(line, "^C"))
        line = scan::trimmed(line);
    return line;
}

bool reportsDeath(std::string_view line)
{
    constexpr auto fatalSignals = std::to_array<std::string_view>(
        {"Segmentation fault", "Bus error", "Aborted", "Killed", "Terminated", "Interrupt", "Quit", "Hangup",
         "Illegal instruction", "Floating point exception", "Broken pipe", "Trace/breakpoint trap", "Alarm clock",
         "Bad system call", "CPU time limit exceeded", "File size limit exceeded"});
    constexpr std::string_view dump = " (core dumped)";
    line.remove_suffix(line.ends_with(dump) ? dump.size() : 0);
    const size_t colon = line.rfind(": ");
    const std::string_view program = line.substr(0, colon == std::string_view::npos ? 0 : colon);
    const std::string_view signal = line.substr(colon == std::string_view::npos ? 0 : colon + 2);
    // Measuring the whole machine beside a sleep is ended with Ctrl+C.
    return line.starts_with("Workload failed: ") ||
           (program != "sleep" && std::ranges::count(fatalSignals, signal) > 0);
}

bool isWholeNumber(std::string_view text)
{
    return !text.empty() && std::ranges::all_of(text, scan::isDigit);
}

std::optional<double> plainDecimal(std::string_view text)
{
    const size_t mark = text.find_first_of(".,");
    if (!isWholeNumber(text.substr(0, mark)) ||
        (mark != std::string_view::npos && !isWholeNumber(text.substr(mark + 1))))
        return std::nullopt;
    std::string digits(text);
    std::ranges::replace(digits, ',', '.');
    return scan::number<double>(digits);
}

char decimalMarkOf(std::string_view text)
{
    const size_t mark = text.find_first_of(".,");
    return mark == std::string_view::npos ? '\0' : text[mark];
}

bool isMissingCount(std::string_view text)
{
    return text == "<not counted>" || text == "<not supported>";
}

bool isPerfPart(std::string_view text)
{
    if (text.starts_with("CPU") && isWholeNumber(text.substr(3)))
        return true;
    const size_t dash = text.rfind('-');
    return dash != std::string_view::npos && dash > 0 && isWholeNumber(text.substr(dash + 1));
}

bool isPerfAggregate(std::string_view text)
{
    const auto fits = [](char character) {
        return scan::isDigit(character) || character == '-' || (character >= 'A' && character <= 'Z');
    };
    return text.size() > 1 && (text[0] == 'S' || text[0] == 'N') && scan::isDigit(text[1]) &&
           scan::isDigit(text.back()) && std::ranges::all_of(text, fits);
}

bool isPerfUnitAndEvent(std::string_view unit, std::string_view event)
{
    if (std::ranges::none_of(event, scan::isLetter))
        return false;
    if (unit.empty() || unit == "msec" || unit == "ns" || unit == "Joules")
        return true;
    // Any other unit comes with the event of a particular device.
    return !scan::isDigit(unit.front()) && event.find_first_of("/_.") != std::string_view::npos;
}

} // namespace hws
