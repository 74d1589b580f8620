#include "core/readers/loggers/formats.h"
#include "core/readers/rows/rounds.h"
#include "core/readers/text_scan.h"

#include <QRegularExpression>

#include <array>
#include <cmath>
#include <numeric>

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
    for (Field& field : header.fields)
        field.unit = field.name.contains(u'%') ? u"%"_s : field.name.endsWith(u"MHz") ? u"MHz"_s : field.unit;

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

double sumOf(const CellColumn& column, size_t first, size_t end)
{
    double sum = 0;
    for (size_t row = first; row < std::min(end, column.size()); ++row)
        sum += std::isnan(column[row]) ? 0 : column[row];
    return sum;
}

std::optional<size_t> meterField(const RowTable& table)
{
    for (const QStringView name : {u"pkgwatt", u"pkg_j", u"ramwatt", u"ram_j"}) {
        if (const std::optional<size_t> field = table.find(name))
            return field;
    }
    return std::nullopt;
}

/// The summary rows of a log that has a row for each CPU below each of them; empty for any other.
std::vector<size_t> summaryRows(const RowTable& table)
{
    const RowGroup& all = table.groups.front();
    std::vector<size_t> rows;
    if (const std::optional<size_t> id = std::max({table.find(u"package"), table.find(u"core"), table.find(u"cpu")})) {
        for (size_t row = 0; row < all.size(); ++row) {
            if (std::isnan(all.columns[*id][row]))
                rows.push_back(row);
        }
        return rows.size() < all.size() ? rows : std::vector<size_t>();
    }
    // Without those columns it shows only in that the first row under each header is the sum, or the mean, of the rest.
    const std::optional<size_t> meter = meterField(table);
    const std::optional<size_t> field =
        meter ? meter : std::max({table.find(u"busy%"), table.find(u"avg_mhz"), table.find(u"corwatt")});
    size_t sums = 0;
    for (size_t block = 0; field && block < all.blocks.size(); ++block) {
        const size_t first = rows.emplace_back(all.blocks[block].row);
        const size_t end = block + 1 < all.blocks.size() ? all.blocks[block + 1].row : all.size();
        const double rest = sumOf(all.columns[*field], first + 1, end);
        const double summary = all.columns[*field][first];
        const auto isNear = [&](double value) { return std::abs(value - summary) <= 0.02 + 0.01 * summary; };
        sums += end > first + 1 &&
                        (isNear(rest) || (!meter && all.blocks.size() > 1 && isNear(rest / double(end - first - 1))))
                    ? 1
                    : 0;
    }
    return sums * 2 >= std::max<size_t>(rows.size(), 1) ? rows : std::vector<size_t>();
}

/// `turbostat COMMAND` prints how long that took, and then one round for all of it.
std::optional<double> secondsOfCommand(const RowTable& table)
{
    static const QRegularExpression stated(uR"(^(\d+\.\d+) sec$)"_s, QRegularExpression::MultilineOption);
    const QRegularExpressionMatch match = stated.match(QString::fromUtf8(table.otherLines));
    return match.hasMatch() && table.groups.front().size() == 1 ? std::optional(match.captured(1).toDouble())
                                                                : std::nullopt;
}

/// Each row tells of the time before it. Where that of the first is known, a sample is put at its start.
void addStartOfFirstInterval(RowTable& table, std::optional<double> seconds)
{
    for (RowGroup& group : table.groups) {
        std::vector<size_t> rows(group.size() + 1);
        std::iota(rows.begin() + 1, rows.end(), 0);
        group = group.picked(rows);
        if (const double end = table.firstStamp ? group.stamps[0] : seconds.value_or(0) * microsPerSecond; seconds)
            group.stamps = CellColumn(Values{std::round(end - *seconds * microsPerSecond), std::round(end)});
    }
    if (seconds && !table.firstStamp)
        table.firstStamp = Stamp();
}

/// With --Joules, a cell is the energy of its interval.
void accumulateJoules(RowTable& table, size_t field)
{
    for (RowGroup& group : table.groups) {
        Values cells = group.columns[field].take();
        double sum = -(std::isnan(cells.front()) ? 0 : cells.front());
        for (double& cell : cells)
            cell = std::isnan(cell) ? cell : std::round((sum += cell) * 1e6) / 1e6;
        group.columns[field] = CellColumn(cells);
    }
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

    /// The first CPU of each; empty where the summary says it all, or --cpu has left a package out.
    std::vector<size_t> countedPackages() const
    {
        const std::optional<size_t> meter = meterField(m_table);
        std::vector<size_t> packages;
        double sum = 0;
        const size_t rounds = meter ? m_table.groups.back().columns[*meter].size() : 0;
        for (size_t group = 1; meter && group < m_table.groups.size(); ++group) {
            if (hasNumbers(m_table.groups[group].columns[*meter])) {
                packages.push_back(group);
                sum += sumOf(m_table.groups[group].columns[*meter], 0, rounds);
            }
        }
        return packages.size() > 1 && sum > 0.98 * sumOf(m_table.groups.front().columns[*meter], 0, rounds)
                   ? packages
                   : std::vector<size_t>();
    }

    void addMemory(size_t group, std::optional<int> index)
    {
        // A domain that the processor lacks reads 0.
        for (size_t field = 0; field < m_table.fields.size(); ++field) {
            if (CellColumn& column = m_table.groups[group].columns[field];
                isOfMemory(m_table.fields[field]) && sumOf(column, 0, column.size()) == 0)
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
    RowTable& table = log.table();
    if (const std::vector<size_t> starts = summaryRows(table); !starts.empty())
        table.groups = splitByPlace(table.groups.front(), starts);
    const auto isInJoules = [](const Field& field) { return field.name.endsWith(u"_j", Qt::CaseInsensitive); };
    if (const std::optional<double> seconds = secondsOfCommand(table);
        seconds || (!table.firstStamp && std::ranges::any_of(table.fields, isInJoules)))
        addStartOfFirstInterval(table, seconds);
    log.placeInTime();
    for (size_t field = 0; field < table.fields.size(); ++field) {
        if (isInJoules(table.fields[field]))
            accumulateJoules(table, field);
    }
    TurbostatDevices(log).addAll();
    std::vector<Run> runs = log.takeRuns();
    std::ranges::stable_sort(runs.front().samplers, {}, [](const Sampler& sampler) {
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
