#include "core/readers/perf/perf_lines.h"
#include "core/readers/text_scan.h"

namespace hws {
namespace {

/// The value of a key, as printed. A JSON library would refuse what perf writes under a decimal comma, and the bare
/// `nan` and `inf` of its metrics.
std::optional<std::string_view> jsonField(std::string_view line, std::string_view quotedKey)
{
    for (size_t position = line.find(quotedKey); position != std::string_view::npos; position = line.find(quotedKey)) {
        line = scan::trimmed(line.substr(position + quotedKey.size()));
        if (!scan::skipPrefix(line, ":"))
            continue;
        line = scan::trimmed(line);
        if (scan::skipPrefix(line, "\""))
            return line.substr(0, line.find('"'));
        const std::string_view bare = line.substr(0, line.find_first_of("\"} "));
        return bare.ends_with(',') ? bare.substr(0, bare.size() - 1) : bare;
    }
    return std::nullopt;
}

} // namespace

std::optional<PerfCount> parsePerfJson(std::string_view line)
{
    const size_t opening = line.find('{');
    if (opening == std::string_view::npos || !line.ends_with('}') || line.rfind("{\"") > opening)
        return std::nullopt;
    const auto text = [&](std::string_view key) { return jsonField(line, key).value_or(std::string_view()); };
    const std::string_view value = text("\"counter-value\"");
    const std::string_view running = text("\"pcnt-running\"");
    PerfCount count{.value = isMissingCount(value) ? std::string_view() : value,
                    .unit = text("\"unit\""),
                    .event = text("\"event\""),
                    .cgroup = text("\"cgroup\""),
                    .runningPercent = plainDecimal(running),
                    .errorPercent = plainDecimal(text("\"variance\"")),
                    .decimalMark = decimalMarkOf(value)};
    if (count.event.empty() || (!isMissingCount(value) && !plainDecimal(value)))
        return std::nullopt;
    if (const std::optional<std::string_view> time = jsonField(line, "\"interval\"")) {
        count.time = plainDecimal(*time);
        if (!count.time)
            return std::nullopt;
    }
    if (const std::string_view cpu = text("\"cpu\""); !cpu.empty())
        count.part.append("CPU").append(cpu);
    for (const std::string_view key :
         {"\"core\"", "\"cache\"", "\"cluster\"", "\"die\"", "\"socket\"", "\"node\"", "\"thread\""})
        count.part += text(key);
    return count;
}

} // namespace hws
