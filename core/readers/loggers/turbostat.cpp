#include "core/readers/loggers/formats.h"
#include "core/readers/loggers/turbostat_rounds.h"
#include "core/readers/text_scan.h"

#include <QRegularExpression>

#include <array>
#include <cmath>

// turbostat, with --Summary or with a row for each CPU

namespace hws {
namespace {

constexpr auto turbostatColumns = [] {
    using enum ColumnName::Kind;
    return std::to_array<ColumnName>({
        {u"pkgwatt", u"power.power_usage", u"W", Mean},
        {u"pkg_j", u"power.power_total_energy_consumed", u"J"},
        {u"ramwatt", u"power.power_usage", u"W", Mean},
        {u"ram_j", u"power.power_total_energy_consumed", u"J"},
        {u"corwatt", u"power.core_power", u"W", Mean},
        {u"cor_j", u"power.core_energy", u"J"},
        {u"gfxwatt", u"integrated_gpu.graphics_power", u"W", Mean},
        {u"gfx_j", u"integrated_gpu.graphics_energy", u"J"},
        {u"syswatt", u"power.system_power_usage", u"W", Mean},
        {u"sys_j", u"power.system_energy", u"J"},
        {u"pkg_%", u"power.package_rapl_throttling", u"%"},
        {u"ram_%", u"power.dram_rapl_throttling", u"%"},
        {u"busy%", u"general.compute_utilization", u"%"},
        {u"%busy", u"general.compute_utilization", u"%"},
        {u"ipc", u"general.instructions_per_cycle"},
        {u"irq", u"general.interrupts"},
        {u"smi", u"general.system_management_interrupts"},
        {u"poll", u"general.polling_state"},
        {u"poll%", u"general.polling_percentage", u"%"},
        {u"avg_mhz", u"clock.clock_frequency", u"MHz"},
        {u"bzy_mhz", u"clock.average_non_idle_clock_frequency", u"MHz"},
        {u"tsc_mhz", u"clock.time_stamp_counter", u"MHz"},
        {u"gfxmhz", u"integrated_gpu.graphics_frequency", u"MHz"},
        {u"pkgtmp", u"temperature.temperature", u"°C"},
        {u"coretmp", u"temperature.core_temperature", u"°C"},
        {u"c#", u"idle_states.idle_state_#"},
        {u"c#%", u"idle_states.idle_state_#_percentage", u"%"},
        {u"cpu%c#", u"idle_states.cpu_idle_state_c#_percentage", u"%"},
        {u"pkg%pc#", u"idle_states.package_idle_state_pc#_percentage", u"%"},
        {u"package", u"general.package", {}, Setting},
        {u"node", u"general.node", {}, Setting},
        {u"die", u"general.die", {}, Setting},
        {u"core", u"general.core", {}, Setting},
        {u"cpu", u"general.cpu", {}, Setting},
    });
}();

bool isTurbostatHeader(std::string_view line)
{
    constexpr auto names = std::to_array<std::string_view>(
        {"pkgwatt", "corwatt", "ramwatt", "pkg_j", "busy%", "bzy_mhz", "avg_mhz", "pkgtmp"});
    // Its preamble, and a command in a comment, may have these names too.
    return std::ranges::any_of(names, [&](std::string_view name) { return hasCell(line, name); }) &&
           !line.starts_with('#') && !scan::contains(line, "turbostat") && !scan::contains(line, " -") &&
           !scan::contains(headerNames(line), ":");
}

void assignTurbostatUses(Header& header)
{
    for (Field& field : header.fields) {
        if (field.name.contains(u'%'))
            field.unit = u"%"_s;
        else if (field.name.endsWith(u"MHz"))
            field.unit = u"MHz"_s;
    }
    useFieldsAs(header, Field::Use::Skipped, {u"usec", u"apic", u"x2apic"});
}

bool isOfMemory(const Field& field)
{
    return field.is(u"ramwatt") || field.is(u"ram_j");
}

bool isOfPackage(const Field& field)
{
    static const QRegularExpression names(u"^(pk|ram|gfx|sam|totl|any|cpugfx|sys|unc)"_s,
                                          QRegularExpression::CaseInsensitiveOption);
    return field.name.contains(names);
}

bool hasNumbers(const CellColumn& column)
{
    return column.size() > 0 && std::ranges::any_of(column.values(), [](double cell) { return !std::isnan(cell); });
}

class TurbostatDevices
{
public:
    explicit TurbostatDevices(LogRun& log)
        : m_log(log)
        , m_table(log.table())
    {
    }

    void addAll()
    {
        const std::vector<size_t> packages = countedPackages();
        if (packages.empty()) {
            addMemory(0, {});
            add(0, u"cpu"_s, package({}), [](const Field&) { return true; });
        } else {
            for (size_t place = 0; place < packages.size(); ++place) {
                const int index = m_table.number(m_table.groups[packages[place]], {u"package"}).value_or(int(place));
                addMemory(packages[place], index);
                add(packages[place], u"package%1"_s.arg(index), package(index), isOfPackage);
            }
            addSummaryAsDetail();
        }
        for (size_t group = 1; group < m_table.groups.size(); ++group) {
            const int number = m_table.number(m_table.groups[group], {u"cpu"}).value_or(int(group - 1));
            add(group, u"cpu%1"_s.arg(number), detail(), [](const Field& field) { return !isOfPackage(field); });
        }
    }

private:
    static Hardware package(std::optional<int> index)
    {
        return {.kind = DeviceKind::Cpu, .index = index, .domain = u"CPU packages"_s};
    }
    static Hardware detail() { return {.kind = DeviceKind::Cpu, .share = Hardware::Share::Detail}; }

    /// The first CPU of each package. Empty where the summary row is enough, or where --cpu has left a package out.
    std::vector<size_t> countedPackages() const
    {
        const std::optional<size_t> meter = turbostatMeterField(m_table);
        std::vector<size_t> packages;
        double sum = 0;
        const size_t rounds = meter ? m_table.groups.back().columns[*meter].size() : 0;
        for (size_t group = 1; meter && group < m_table.groups.size(); ++group) {
            if (hasNumbers(m_table.groups[group].columns[*meter])) {
                packages.push_back(group);
                sum += sumOfCells(m_table.groups[group].columns[*meter], 0, rounds);
            }
        }
        return packages.size() > 1 && sum > 0.98 * sumOfCells(m_table.groups.front().columns[*meter], 0, rounds)
                   ? packages
                   : std::vector<size_t>();
    }

    void addMemory(size_t group, std::optional<int> index)
    {
        // A domain that the processor lacks reads 0.
        for (size_t field = 0; field < m_table.fields.size(); ++field) {
            if (CellColumn& column = m_table.groups[group].columns[field];
                isOfMemory(m_table.fields[field]) && sumOfCells(column, 0, column.size()) == 0)
                column = {};
        }
        add(group, u"dram"_s + (index ? QString::number(*index) : QString()),
            {.kind = DeviceKind::Memory, .index = index, .domain = u"DRAM"_s}, isOfMemory);
    }

    /// Its watts are the sum of the packages, and no device's.
    void addSummaryAsDetail()
    {
        Sampler all = m_log.newSampler(0, u"all_cpus"_s, detail());
        for (size_t field = 0; field < m_table.fields.size(); ++field) {
            ColumnMeaning meaning = meaningOf(m_table.fields[field], turbostatColumns);
            meaning.metric =
                meaning.metric == powerMetric || meaning.metric == energyMetric ? QString() : meaning.metric;
            m_log.addColumn(all, 0, field, meaning);
        }
        keep(std::move(all));
    }

    void add(size_t group, const QString& name, Hardware hardware, bool (*belongs)(const Field&))
    {
        Sampler sampler = m_log.newSampler(group, name, std::move(hardware));
        for (size_t field = 0; field < m_table.fields.size(); ++field) {
            if (belongs(m_table.fields[field]) && hasNumbers(m_table.groups[group].columns[field]))
                m_log.addColumn(sampler, group, field, meaningOf(m_table.fields[field], turbostatColumns));
        }
        keep(std::move(sampler));
    }

    void keep(Sampler sampler)
    {
        std::erase_if(sampler.facts, [](const Fact& fact) { return fact.value.isEmpty(); });
        if (!sampler.series.empty())
            m_log.add(std::move(sampler));
    }

    LogRun& m_log;
    RowTable& m_table;
};

std::vector<Run> describeTurbostat(LogRun& log)
{
    placeTurbostatRounds(log);
    TurbostatDevices(log).addAll();
    std::vector<Run> runs = log.takeRuns();
    for (Run& run : runs)
        std::ranges::stable_sort(run.samplers, {}, [](const Sampler& sampler) {
            return std::pair(sampler.hardware.isDetail(), sampler.hardware.kind);
        });
    return runs;
}

} // namespace

const LogFormat turbostatFormat{u"turbostat",
                                u"turbostat",
                                {.isHeader = isTurbostatHeader,
                                 .assignUses = assignTurbostatUses,
                                 .separator = blankSeparator,
                                 .hasShortRows = true},
                                describeTurbostat};

} // namespace hws
