#include "core/readers/loggers/nvidia.h"
#include "core/readers/loggers/nvidia_screens.h"
#include "core/readers/text_scan.h"

#include <array>

// nvidia-smi -q -l 1, or nvidia-smi -q in a loop

namespace hws {
namespace {

struct QueryValue {
    /// Empty for any.
    std::string_view section;
    std::string_view label;
    std::string_view name;
    bool isNumber = true;
};

constexpr auto queryValues = std::to_array<QueryValue>({
    {"", "Product Name", "name", false},
    {"", "GPU UUID", "uuid", false},
    {"", "Performance State", "pstate", false},
    {"", "Fan Speed", "fan.speed"},
    {"Power Readings", "Power Draw", "power.draw"},
    {"Power Readings", "Average Power Draw", "power.draw.average"},
    {"Power Readings", "Instantaneous Power Draw", "power.draw.instant"},
    {"Power Readings", "Power Limit", "power.limit"},
    {"Power Readings", "Current Power Limit", "power.limit"},
    {"Power Readings", "Enforced Power Limit", "enforced.power.limit"},
    {"Module Power Readings", "Power Draw", "module.power.draw.average"},
    {"Module Power Readings", "Average Power Draw", "module.power.draw.average"},
    {"Utilization", "Gpu", "utilization.gpu"},
    {"Utilization", "GPU", "utilization.gpu"},
    {"Utilization", "Memory", "utilization.memory"},
    // Those of MIG instances stand first, and so give way to the GPU's own.
    {"FB Memory Usage", "Total", "memory.total"},
    {"FB Memory Usage", "Used", "memory.used"},
    {"Temperature", "GPU Current Temp", "temperature.gpu"},
    {"Temperature", "Memory Current Temp", "temperature.memory"},
    {"Clocks", "Graphics", "clocks.gr"},
    {"Clocks", "SM", "clocks.sm"},
    {"Clocks", "Memory", "clocks.mem"},
    {"Clocks Event Reasons", "Idle", "reasons.gpu_idle", false},
    {"Clocks Event Reasons", "SW Power Cap", "reasons.sw_power_cap", false},
    {"Clocks Event Reasons", "HW Slowdown", "reasons.hw_slowdown", false},
    {"Clocks Event Reasons", "HW Thermal Slowdown", "reasons.hw_thermal_slowdown", false},
    {"Clocks Event Reasons", "HW Power Brake Slowdown", "reasons.hw_power_brake_slowdown", false},
    {"Clocks Event Reasons", "SW Thermal Slowdown", "reasons.sw_thermal_slowdown", false},
});

/// Drivers have renamed two of them.
std::string_view querySection(std::string_view heading)
{
    if (heading == "GPU Power Readings")
        return "Power Readings";
    return heading == "Clocks Throttle Reasons" ? "Clocks Event Reasons" : heading;
}

std::optional<Records> queryRecords(std::string_view text, const LogOptions& /*options*/)
{
    if (!repeatsPrintout(text, "\nAttached GPUs"))
        return std::nullopt;
    SmiPrintouts printouts;
    std::string_view section;
    // A last line without its end may be cut within a number.
    text = text.substr(0, text.rfind('\n') + 1);
    for (qint64 line = 1; !text.empty(); ++line) {
        const std::string_view whole = scan::takeLine(text);
        std::string_view content = scan::lineContent(whole);
        const size_t colon = content.find(": ");
        const bool isPair = colon != std::string_view::npos && colon > 0 && scan::isBlank(content[colon - 1]);
        const std::string_view label = isPair ? scan::trimmed(content.substr(0, colon)) : std::string_view();
        const std::string_view value = isPair ? scan::trimmed(content.substr(colon + 1)) : std::string_view();
        const auto* known = std::ranges::find_if(queryValues, [&](const QueryValue& each) {
            return each.label == label && (each.section.empty() || each.section == section);
        });
        if (label == "Timestamp")
            printouts.begin(value);
        else if (label == "Driver Version")
            printouts.setDriver(value);
        else if (known != queryValues.end() && known->isNumber)
            printouts.setNumber(known->name, value);
        else if (known != queryValues.end())
            printouts.set(known->name, value);
        else if (isPair)
            continue;
        else if (scan::isBlank(whole.front()) && !content.empty())
            section = querySection(content);
        else if (std::ranges::count(content, ' ') == 1 && std::ranges::count(content, ':') == 2 &&
                 scan::skipPrefix(content, "GPU "))
            printouts.beginGpu(line, content);
        else if (!scan::contains(content, "NVSMI LOG"))
            printouts.addOtherLine(line, content);
    }
    return printouts.finish();
}

} // namespace

const LogFormat nvidiaQueryFormat{
    .kind = u"nvidia-smi", .layout = {.assignUses = assignSmiUses}, .describe = describeSmi, .records = queryRecords};

} // namespace hws
