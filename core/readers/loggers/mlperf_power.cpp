#include "core/readers/loggers/formats.h"
#include "core/readers/text_scan.h"

#include <array>

// spl.txt, which MLPerf's power measurement has from SPEC's PTDaemon

namespace hws {
namespace {

constexpr auto splColumns = std::to_array<ColumnName>({
    {u"watts", powerMetric, u"W"},
    {u"volts", u"meter.voltage", u"V"},
    {u"amps", u"meter.current", u"A"},
    {u"pf", u"meter.power_factor"},
    {u"ch# watts", u"meter.channel_#_power", u"W"},
    {u"ch# volts", u"meter.channel_#_voltage", u"V"},
    {u"ch# amps", u"meter.channel_#_current", u"A"},
    {u"ch# pf", u"meter.channel_#_power_factor"},
});

Cells splCells(std::string_view line)
{
    Cells cells;
    splitCells(line, separatorOf(line) != 0 ? separatorOf(line) : ',', cells);
    return cells;
}

std::string_view splStamp(std::string_view line)
{
    return splCells(line)[1];
}

/// "Time,STAMP,Watts,700.8,Volts,-1,…,Mark,NAME,Ch1,Watts,287.1,…"
bool splitSplLine(std::string_view line, std::vector<std::string>& names, Cells& cells)
{
    const auto is = [](std::string_view cell, std::string_view word) {
        return QByteArrayView(cell).compare(word, Qt::CaseInsensitive) == 0;
    };
    if (!scan::contains(line, "atts") && !scan::contains(line, "ATTS"))
        return false;
    const Cells all = splCells(line);
    if (all.size() < 4 || !is(all[2], "Watts") || !parseStamp(all[1]) ||
        !(is(all[0], "Time") || (all.size() > 4 && is(all[4], "Volts"))))
        return false;
    names.clear();
    cells.clear();
    std::string channel;
    for (size_t label = 2; label + 1 < all.size(); label += 2) {
        if (all[label].size() > 2 && is(all[label].substr(0, 2), "Ch") && label + 2 < all.size())
            channel = std::string(all[label++]) + ' ';
        if (is(all[label], "Mark") || all[label].empty())
            continue;
        names.push_back(channel + std::string(all[label]));
        // A read that has failed gives -1, and one that is out of range -2.
        cells.push_back(all[label + 1].starts_with('-') ? std::string_view() : all[label + 1]);
    }
    return true;
}

std::vector<Run> describeSpl(LogRun& log)
{
    log.placeInTime(true);
    Sampler meter = log.newSampler(
        0, u"meter"_s, {.kind = DeviceKind::Node, .title = u"Wall meter"_s, .domain = u"all behind the meter"_s}, true);
    log.addColumns(meter, 0, splColumns);
    std::erase_if(meter.facts, [](const Fact& fact) { return fact.value.isEmpty(); });
    log.add(std::move(meter));
    return log.takeRuns();
}

} // namespace

const LogFormat mlperfPowerFormat{
    u"mlperf-power", u"MLPerf's spl.txt", {.splitLabelled = splitSplLine, .stampOfLabelled = splStamp}, describeSpl};

} // namespace hws
