#include "core/readers/loggers/nvidia_screens.h"

#include "core/readers/loggers/nvidia.h"
#include "core/readers/program_log/log_reader.h"
#include "core/readers/read_runs.h"
#include "core/readers/text_scan.h"

// nvidia-smi -l 1, or plain nvidia-smi in a loop

namespace hws {
namespace {

constexpr std::string_view screenBanner = "| NVIDIA-SMI ";

/// A loop keeps its pace. A job prints at moments of its own, and the loops of several nodes come in bursts.
bool comeUnevenly(Values seconds)
{
    if (seconds.size() < 3)
        return false;
    std::ranges::sort(seconds);
    const auto stepTo = [&](size_t index) { return seconds[index] - seconds[index - 1]; };
    const size_t last = seconds.size() - 1;
    double unevenSeconds = 0;
    for (size_t index = 1; index <= last; ++index) {
        const double before = index > 1 ? std::min(stepTo(index - 1), stepTo(std::max<size_t>(index - 2, 1))) : 0;
        const double after = index < last ? std::min(stepTo(index + 1), stepTo(std::min(index + 2, last))) : 0;
        unevenSeconds += stepTo(index) > 1.5 * std::max(before, after) + 1.5 ? stepTo(index) : 0;
    }
    return unevenSeconds > (seconds.back() - seconds.front()) / 2;
}

/// "Tue Oct 29 19:00:23 2024", after whatever a wrapper has put before each line.
std::string_view dateAtEnd(std::string_view line)
{
    constexpr size_t length = 24;
    for (const std::string_view date : {line.substr(line.size() - std::min(line.size(), length)), line}) {
        if (const std::optional<Stamp> stamp = parseStamp(date); stamp && stamp->hasTime)
            return date;
    }
    return {};
}

/// "|   0  NVIDIA L40S    On  | 00000000:4A:00.0 Off |    0 |"
struct ScreenName {
    std::string_view index;
    std::string_view name;
    std::string_view busId;
};

std::optional<ScreenName> screenNameIn(const Cells& cells)
{
    std::string_view name = cells[1];
    std::string_view bus = cells[2];
    const std::string_view index = scan::takeWord(name);
    const std::string_view busId = scan::takeWord(bus);
    if (!scan::number<int>(index) || (!scan::contains(busId, ":") && busId != "N/A"))
        return std::nullopt;
    return ScreenName{index, scan::trimmed(name.substr(0, name.rfind(' '))), busId};
}

/// "| N/A   27C    P8    32W /  350W |    0MiB /  46068MiB |    0%    Default |"
void readScreenValues(const ScreenName& gpu, Cells& cells, qint64 line, SmiPrintouts& printouts)
{
    printouts.beginGpu(line, gpu.busId);
    printouts.set("index", gpu.index);
    printouts.set("name", gpu.name);
    printouts.setNumber("fan.speed", scan::takeWord(cells[1]));
    printouts.setNumber("temperature.gpu", scan::takeWord(cells[1]));
    printouts.set("pstate", scan::takeWord(cells[1]));
    printouts.setNumber("power.draw", scan::takeWord(cells[1]));
    printouts.setNumber("power.limit", cells[1].substr(cells[1].find('/') + 1));
    printouts.setNumber("memory.used", cells[2]);
    printouts.setNumber("memory.total", cells[2].substr(cells[2].find('/') + 1));
    printouts.setNumber("utilization.gpu", cells[3]);
}

std::optional<Records> screenRecords(std::string_view text, const LogOptions& /*options*/)
{
    constexpr std::string_view driverLabel = "Driver Version:";
    constexpr size_t cellsOfGpu = 5;
    if (!repeatsPrintout(text, screenBanner))
        return std::nullopt;
    // A screen that was copied from a web page has no-break spaces.
    QByteArray plain;
    if (scan::contains(text, "\u00A0"))
        text = scan::viewOf(plain.append(text).replace("\u00A0", " "));
    SmiPrintouts printouts;
    std::string_view date;
    std::optional<ScreenName> gpu;
    Cells cells;
    for (qint64 line = 1; !text.empty(); ++line) {
        const std::string_view whole = scan::takeLine(text);
        const std::string_view content = scan::lineContent(whole);
        if (scan::contains(content, screenBanner)) {
            printouts.begin(std::exchange(date, {}));
            const size_t label = content.find(driverLabel);
            std::string_view rest = label == std::string_view::npos ? "" : content.substr(label + driverLabel.size());
            printouts.setDriver(scan::takeWord(rest));
            gpu.reset();
        } else if (content.ends_with('|')) {
            splitCells(content.substr(content.find('|')), '|', cells);
            if (cells.size() != cellsOfGpu)
                continue;
            const std::optional<ScreenName> named = screenNameIn(cells);
            if (gpu && !named)
                readScreenValues(*gpu, cells, line, printouts);
            else if (scan::contains(cells[1], "W /"))
                printouts.addFault(line, content);
            gpu = named;
        } else if (const std::string_view stamp = dateAtEnd(content); !stamp.empty()) {
            date = stamp;
        } else if (!content.ends_with("-+") && whole.ends_with('\n')) {
            printouts.addOtherLine(line, content);
        }
    }
    return printouts.finish();
}

} // namespace

bool repeatsPrintout(std::string_view text, std::string_view mark)
{
    constexpr int fewest = 3;
    int count = 0;
    for (size_t at = text.find(mark); at != std::string_view::npos && count < fewest; at = text.find(mark, at + 1))
        ++count;
    return count == fewest;
}

void SmiPrintouts::begin(std::string_view date)
{
    endGpu();
    m_date = date;
    if (const std::optional<Stamp> stamp = parseStamp(date))
        m_seconds.push_back(stamp->micros / microsPerSecond);
}

void SmiPrintouts::beginGpu(qint64 line, std::string_view busId)
{
    endGpu();
    m_gpuLine = line;
    set("timestamp", m_date);
    set("pci.bus_id", busId);
    set("driver_version", m_driver);
}

void SmiPrintouts::endGpu()
{
    m_records.endRecord(std::exchange(m_gpuLine, 0));
}

void SmiPrintouts::set(std::string_view name, std::string_view value)
{
    if (m_gpuLine > 0)
        m_records.set(name, value);
}

void SmiPrintouts::setNumber(std::string_view name, std::string_view value)
{
    value = scan::trimmed(value);
    const std::string_view number = value.substr(0, value.find_first_not_of("0123456789.,"));
    set(name, number.empty() ? "N/A" : number);
}

void SmiPrintouts::addFault(qint64 line, std::string_view text)
{
    endGpu();
    m_records.addFault(line, text);
}

void SmiPrintouts::addOtherLine(qint64 line, std::string_view text)
{
    const bool namesDriver = scan::contains(text, "NV") || scan::contains(text, "device");
    if (namesDriver && isComplaintOfLogger(QByteArrayView(text).toByteArray()))
        addFault(line, text);
    else if (!text.empty())
        m_records.addOutput(text);
}

std::optional<Records> SmiPrintouts::finish()
{
    endGpu();
    if (m_records.size() == 0)
        return std::nullopt;
    const bool isUneven = comeUnevenly(m_seconds);
    if (isUneven)
        m_records.remarks().doubt(
            Quantity::Energy,
            {WarningKind::Estimate, 0,
             u"nvidia-smi ran at uneven times, as when a job calls it or several nodes share the file; "
             u"record each node into a file of its own with nvidia-smi -l 1"_s});
    m_records.setOfJob(isUneven || isEvidentProgramLog(m_records.output()));
    return std::move(m_records);
}

const LogFormat nvidiaScreensFormat{
    .kind = u"nvidia-smi", .layout = {.assignUses = assignSmiUses}, .describe = describeSmi, .records = screenRecords};

} // namespace hws
