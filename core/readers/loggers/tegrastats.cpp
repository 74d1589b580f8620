#include "core/readers/loggers/formats.h"
#include "core/readers/text_scan.h"

#include <array>

// tegrastats, on Jetson modules

namespace hws {
namespace {

constexpr auto tegraColumns = std::to_array<ColumnName>({
    {u"ram", u"memory.memory_used"},
    {u"swap", u"memory.swap_memory_used"},
    {u"gr3d_freq load", u"general.compute_utilization"},
    {u"gr3d_freq clock", u"clock.clock_frequency"},
    {u"gr3d load", u"general.compute_utilization"},
    {u"gr3d clock", u"clock.clock_frequency"},
    {u"emc_freq load", u"general.memory_utilization"},
    {u"emc_freq clock", u"clock.memory_clock_frequency"},
    {u"gpu temperature", u"temperature.temperature"},
});

/// Takes one line apart, label by label.
struct TegraLine {
    std::vector<std::string>& names;
    Cells& cells;

    void add(std::string_view label, std::string_view suffix, std::string_view cell)
    {
        names.push_back(std::string(label).append(suffix));
        cells.push_back(cell);
    }

    /// "39%@[305,0]", "12%", "174" or "off"
    void addEngine(std::string_view label, std::string_view text)
    {
        const size_t percent = text.find('%');
        std::string_view clock = text.substr(percent == std::string_view::npos ? 0 : percent + 1);
        clock.remove_prefix(std::min(clock.find_first_not_of("@["), clock.size()));
        add(label, " load [%]", text.substr(0, percent == std::string_view::npos ? 0 : percent));
        add(label, " clock [MHz]", clock.substr(0, clock.find_first_of(",]")));
    }

    void addCores(std::string_view list)
    {
        Cells cores;
        splitCells(list.substr(1, list.find(']') - 1), ',', cores);
        for (size_t core = 0; core < cores.size(); ++core)
            addEngine("CPU" + std::to_string(core), cores[core]);
    }

    void addLabelled(std::string_view label, std::string_view text)
    {
        const std::string_view first = text.substr(0, text.find('/'));
        if (text.starts_with('['))
            addCores(text);
        else if (first.size() == text.size())
            addEngine(label, text);
        else if (text.ends_with('B'))
            add(label, text.ends_with("kB") ? " [KiB]" : " [MiB]", first);
        else
            add(label, " [mW]", first.substr(0, first.find("mW"))); // The second number is a running average.
    }
};

/// The next word outside brackets, which need no blank before them: "IRAM 0/252kB(lfb 252kB)".
std::string_view takeTegraWord(std::string_view& rest)
{
    while (!rest.empty()) {
        const std::string_view word = scan::takeWord(rest);
        const size_t bracket = word.find('(');
        if (bracket != std::string_view::npos && !word.ends_with(')'))
            rest.remove_prefix(scan::contains(rest, ")") ? rest.find(')') + 1 : rest.size());
        if (bracket > 0)
            return word.substr(0, bracket);
    }
    return {};
}

bool splitTegraLine(std::string_view line, std::vector<std::string>& names, Cells& cells)
{
    const size_t start = line.find("RAM ");
    if (start == std::string_view::npos || line.find("MB (lfb ", start) == std::string_view::npos ||
        line.find("MB (lfb ") != line.rfind("MB (lfb "))
        return false;
    names.clear();
    cells.clear();
    TegraLine parts{names, cells};
    std::string_view rest = line.substr(start);
    for (std::string_view word = takeTegraWord(rest); !word.empty(); word = takeTegraWord(rest)) {
        if (word == "MTS")
            continue;
        if (const size_t at = word.find('@'); at != std::string_view::npos) {
            // A sensor that is switched off reads -256.
            const std::string_view degrees = word.substr(at + 1, word.size() - at - 2);
            parts.add(word.substr(0, at), " temperature [°C]",
                      degrees == "-256" || !word.ends_with('C') ? std::string_view() : degrees);
        } else {
            parts.addLabelled(word, takeTegraWord(rest));
        }
    }
    return true;
}

/// The rails that add up to the module: its input, or else those that are known not to overlap.
std::vector<size_t> countedRails(const RowTable& table)
{
    static const QStringList sideBySide{
        u"VDD_GPU_SOC"_s, u"VDD_CPU_CV"_s, u"VIN_SYS_5V0"_s, u"VDD_GPU"_s, u"VDD_CPU_SOC_MSS"_s, u"GPU"_s, u"CPU"_s,
        u"SOC"_s,         u"CV"_s,         u"VDDRQ"_s,       u"SYS5V"_s};
    static const QStringList contained{u"VDDQ_VDD2_1V8AO"_s, u"NC"_s};
    for (const QStringView input : {u"VDD_IN", u"POM_5V_IN", u"VIN"}) {
        if (const std::optional<size_t> field = table.find(input))
            return {*field};
    }
    std::vector<size_t> rails;
    for (size_t field = 0; field < table.fields.size(); ++field) {
        if (table.fields[field].unit != u"mW" || contained.contains(table.fields[field].name))
            continue;
        if (!sideBySide.contains(table.fields[field].name))
            return {};
        rails.push_back(field);
    }
    return rails;
}

std::vector<Run> describeTegra(LogRun& log)
{
    log.placeInTime(true);
    RowTable& table = log.table();
    std::vector<size_t> rails;
    for (const auto& [field, meaning] : log.namedMeters())
        rails.push_back(field);
    rails = rails.empty() ? countedRails(table) : rails;

    Sampler module = log.newSampler(0, u"module"_s, {.kind = DeviceKind::Node, .vendor = u"NVIDIA"_s}, true);
    Series sum{.group = u"power"_s, .metric = u"power_usage"_s, .unit = u"mW"_s};
    Values milliwatts(module.times.size());
    QStringList names;
    for (const size_t rail : rails) {
        names << table.fields[rail].name;
        for (size_t row = 0; row < milliwatts.size(); ++row)
            milliwatts[row] += table.groups.front().columns[rail][row];
    }
    sum.values = std::move(milliwatts);
    module.hardware.domain = sum.recordedName = names.join(u" + "_s);
    if (!rails.empty())
        module.series.push_back(std::move(sum));
    else if (std::ranges::find(table.fields, u"mW"_s, &Field::unit) != table.fields.end())
        log.warn(
            WarningKind::UnknownColumns,
            u"nothing says which of this board's rails contain which, so the energy is unknown; name those to add with --power-column"_s);
    for (size_t field = 0; field < table.fields.size(); ++field) {
        if (rails != std::vector{field})
            log.addColumn(module, 0, field, meaningOf(table.fields[field], tegraColumns));
    }
    std::erase_if(module.facts, [](const Fact& fact) { return fact.value.isEmpty(); });
    log.add(std::move(module));
    return log.takeRuns();
}

} // namespace

const LogFormat tegrastatsFormat{u"tegrastats", u"tegrastats", {.splitLabelled = splitTegraLine}, describeTegra};

} // namespace hws
