#include "core/readers/loggers/formats.h"
#include "core/readers/loggers/nvidia.h"
#include "core/readers/loggers/table_keys.h"
#include "core/readers/rows/rounds.h"
#include "core/readers/text_scan.h"

#include <QRegularExpression>

#include <array>
#include <set>

// nvidia-smi --query-gpu=... --format=csv

namespace hws {
namespace {

constexpr auto smiColumns = [] {
    using enum ColumnName::Kind;
    return std::to_array<ColumnName>({
        {u"name", u"general.name"},
        {u"gpu_name", u"general.name"},
        {u"pstate", u"general.performance_level"},
        {u"utilization.gpu", u"general.compute_utilization", u"%"},
        {u"utilization.memory", u"general.memory_utilization", u"%"},
        {u"power.draw", u"power.power_usage", u"W"},
        {u"power.draw.average", u"power.average_power", u"W"},
        {u"power.draw.instant", u"power.instant_power", u"W"},
        {u"module.power.draw.average", u"power.system_power_usage", u"W"},
        {u"module.power.draw.instant", u"power.instant_module_power", u"W"},
        {u"total_energy_consumption", u"power.power_total_energy_consumed", u"mJ"},
        {u"power.limit", u"power.power_management_limit", u"W", Setting},
        {u"enforced.power.limit", u"power.power_enforced_limit", u"W", Setting},
        {u"power.default_limit", u"power.default_limit", u"W", Setting},
        {u"power.min_limit", u"power.min_limit", u"W", Setting},
        {u"power.max_limit", u"power.max_limit", u"W", Setting},
        {u"clocks.current.graphics", u"clock.clock_frequency", u"MHz"},
        {u"clocks.gr", u"clock.clock_frequency", u"MHz"},
        {u"clocks.current.sm", u"clock.sm_clock_frequency", u"MHz"},
        {u"clocks.sm", u"clock.sm_clock_frequency", u"MHz"},
        {u"clocks.current.memory", u"clock.memory_clock_frequency", u"MHz"},
        {u"clocks.mem", u"clock.memory_clock_frequency", u"MHz"},
        {u"clocks.current.video", u"clock.video_clock_frequency", u"MHz"},
        {u"clocks.max.graphics", u"clock.clock_frequency_max", u"MHz", Setting},
        {u"clocks.max.sm", u"clock.sm_clock_frequency_max", u"MHz", Setting},
        {u"clocks.max.memory", u"clock.memory_clock_frequency_max", u"MHz", Setting},
        {u"clocks.applications.graphics", u"clock.application_clock_frequency", u"MHz", Setting},
        {u"clocks.applications.memory", u"clock.application_memory_clock_frequency", u"MHz", Setting},
        {u"reasons.active", u"clock.throttle_reason"},
        {u"reasons.gpu_idle", u"clock.idle"},
        {u"reasons.applications_clocks_setting", u"clock.application_clocks"},
        {u"reasons.sw_power_cap", u"clock.power_cap"},
        {u"reasons.hw_slowdown", u"clock.hardware_slowdown"},
        {u"reasons.sync_boost", u"clock.sync_boost"},
        {u"reasons.sw_thermal_slowdown", u"clock.software_thermal_slowdown"},
        {u"reasons.hw_thermal_slowdown", u"clock.hardware_thermal_slowdown"},
        {u"reasons.hw_power_brake_slowdown", u"clock.power_brake"},
        {u"memory.used", u"memory.memory_used", u"MiB"},
        {u"memory.free", u"memory.memory_free", u"MiB"},
        {u"memory.total", u"memory.memory_total", u"MiB", Setting},
        {u"memory.reserved", u"memory.memory_reserved", u"MiB", Setting},
        {u"pcie.link.width.current", u"memory.num_pcie_lanes", {}, Setting},
        {u"pcie.link.width.max", u"memory.num_pcie_lanes_max", {}, Setting},
        {u"pcie.link.gen.current", u"memory.pcie_link_generation", {}, Setting},
        {u"pcie.link.gen.max", u"memory.pcie_link_generation_max", {}, Setting},
        {u"count", u"general.gpu_count", {}, Setting},
        {u"temperature.gpu", u"temperature.temperature", u"°C"},
        {u"temperature.memory", u"temperature.memory_temperature", u"°C"},
        {u"temperature.gpu.tlimit", u"temperature.headroom", u"°C"},
        {u"fan.speed", u"temperature.fan_speed_percentage", u"%"},
    });
}();

constexpr auto activeColumns = std::to_array<std::pair<QStringView, quint64>>({
    {u"clock.idle", 0x1},
    {u"clock.application_clocks", 0x2},
    {u"clock.power_cap", 0x4},
    {u"clock.hardware_slowdown", 0x8},
    {u"clock.sync_boost", 0x10},
    {u"clock.software_thermal_slowdown", 0x20},
    {u"clock.hardware_thermal_slowdown", 0x40},
    {u"clock.power_brake", 0x80},
});

bool isSmiHeader(std::string_view line)
{
    constexpr auto stems = std::to_array<std::string_view>(
        {"power.draw", "power.limit", "utilization.gpu", "utilization.memory", "temperature.gpu", "memory.used",
         "memory.free", "clocks.current.", "clocks.sm", "clocks.gr", "clocks_event_reasons.",
         "clocks_throttle_reasons.", "fan.speed", "module.power.draw"});
    if (std::ranges::none_of(stems, [&](std::string_view stem) { return scan::contains(line, stem); }))
        return false;
    // The command that a script echoes has the same names, and so has a warning about one of them.
    Cells cells;
    splitCells(headerNames(line), separatorOf(line) != 0 ? separatorOf(line) : ',', cells);
    const auto isName = [&](std::string_view cell) {
        cell = scan::trimmed(cell.substr(0, cell.find_first_of("[(")));
        return !scan::contains(cell, " ") &&
               std::ranges::any_of(stems, [&](std::string_view stem) { return cell.starts_with(stem); });
    };
    return !scan::contains(line, "=") && !scan::contains(line, " --") && std::ranges::any_of(cells, isName);
}

/// With its own spelling of the time, or with its units after a blank.
bool isSmiRow(std::string_view line)
{
    static const QRegularExpression ownCell(uR"x((?:^|[,;\t]) ?"? ?(?:\d{4}/\d\d/\d\d \d\d:\d\d:\d\d[.,]\d{3}"?, |)x"
                                            uR"x((?:\d+[.,]\d\d W|\d+ (?:%|MiB|MHz))"?(?:[,;\t]|$)))x"_s);
    return std::ranges::any_of(line, scan::isDigit) &&
           (scan::contains(line, " W") || scan::contains(line, " %") || scan::contains(line, " M") ||
            scan::contains(line, "/")) &&
           ownCell.match(scan::toText(line)).hasMatch();
}

/// Counts up from round to round in the same way.
bool countsDevices(const Header& header, size_t field)
{
    const auto& rows = header.sample;
    size_t period = 1;
    while (period < rows.size() && scan::number<int>(rows[period][field]) > scan::number<int>(rows[period - 1][field]))
        ++period;
    size_t repeats = 0;
    for (size_t row = period; row < rows.size(); ++row)
        repeats += rows[row][field] == rows[row - period][field] ? 1 : 0;
    const std::optional<int> highest = scan::number<int>(rows[period - 1][field]);
    return period > 1 && rows.size() > period && highest && *highest < 16 && repeats * 10 >= (rows.size() - period) * 9;
}

/// Without a header, a few columns can be told by their cells.
void nameBareFields(Header& header)
{
    static const std::array<std::pair<QRegularExpression, QString>, 5> spellings{{
        {QRegularExpression(u"^GPU-[0-9a-f-]+$"_s), u"uuid"_s},
        {QRegularExpression(uR"(^[0-9A-F]{4,8}:[0-9A-F]{2}:[0-9A-F]{2}\.\d$)"_s), u"pci.bus_id"_s},
        {QRegularExpression(uR"(^P\d\d?$)"_s), u"pstate"_s},
        {QRegularExpression(u"^0x[0-9A-F]{16}$"_s), u"clocks_event_reasons.active"_s},
        {QRegularExpression(u"^(NVIDIA|Tesla|GeForce|Quadro|TITAN|GRID|A100|H100)"_s), u"name"_s},
    }};
    bool hasIndex = false;
    for (size_t index = 0; index < std::min(header.cellCount, header.fields.size()) && !header.sample.empty();
         ++index) {
        Field& field = header.fields[index];
        for (const auto& [pattern, name] : spellings)
            field.name = pattern.match(scan::toText(header.sample.front()[index])).hasMatch() ? name : field.name;
        if (!hasIndex && field.use == Field::Use::Value && countsDevices(header, index)) {
            field.name = u"index"_s;
            hasIndex = true;
        }
    }
}

std::optional<double> valueOfSmiWord(const QString& word)
{
    bool isNumber = false;
    if (word.compare(u"Active", Qt::CaseInsensitive) == 0 || word.compare(u"Not Active", Qt::CaseInsensitive) == 0)
        return word.size() == 6 ? 1 : 0;
    const bool isMask = word.startsWith(u"0x", Qt::CaseInsensitive);
    const quint64 number = word.mid(isMask ? 2 : 1).toULongLong(&isNumber, isMask ? 16 : 10);
    return isNumber && (isMask || word.startsWith(u'P', Qt::CaseInsensitive)) ? std::optional(double(number))
                                                                              : std::nullopt;
}

/// Among columns in watts, the draw is the first that ever changes; the others are its variants, or limits.
void nameBareDraw(LogRun& log)
{
    RowTable& table = log.table();
    std::vector<size_t> inWatts;
    for (size_t field = 0; field < table.fields.size(); ++field) {
        if (table.fields[field].unit == u"W")
            inWatts.push_back(field);
    }
    const auto changes = [&](size_t field) {
        return inWatts.size() == 1 || std::ranges::any_of(table.groups, [&](const RowGroup& group) {
                   return !group.columns[field].isConstant();
               });
    };
    if (const auto draw = std::ranges::find_if(inWatts, changes); draw != inWatts.end())
        table.fields[*draw].name = u"power.draw"_s;
    else if (!inWatts.empty() ||
             std::ranges::all_of(table.fields, [](const Field& field) { return field.unit.isEmpty(); }))
        log.warn(
            WarningKind::UnknownColumns,
            u"the log has no header, so nothing says which column is the power; give its number with --power-column, or leave out noheader"_s);
}

/// The first key that numbers the GPUs of each host. A wrapper's "index" may be the same for all.
QStringList gpuNumbers(const RowTable& table, const QStringList& hosts)
{
    for (size_t field = 0; field < table.fields.size(); ++field) {
        if (table.fields[field].use != Field::Use::Key || namesHosts(table.fields[field]))
            continue;
        QStringList numbers;
        std::set<std::pair<QString, QString>> distinct;
        for (const QString& host : hosts) {
            const QString& text = numbers.emplace_back(table.text(table.groups[size_t(numbers.size())], field));
            if (text.size() <= 8 && numberAtEnd(text))
                distinct.emplace(host, text);
        }
        if (distinct.size() == table.groups.size())
            return numbers;
    }
    return {};
}

/// For each group, from the first of these fields that the table has; empty texts without any.
QStringList textsOfGroups(const RowTable& table, std::initializer_list<QStringView> names)
{
    QStringList texts(std::ssize(table.groups));
    if (const std::optional<size_t> field = table.findFirst(names))
        std::ranges::transform(table.groups, texts.begin(),
                               [&](const RowGroup& group) { return table.text(group, *field); });
    return texts;
}

/// On a superchip such as GH200, a log may have only the power of the whole module.
void choosePower(Sampler& gpu)
{
    standIn(gpu, powerMetric, {u"power.average_power", u"power.instant_power"});
    const auto hasMeter = [&] {
        const Series* power = findNamedSeries(gpu, powerMetric);
        return (power && power->isEverPositive()) || findNamedSeries(gpu, energyMetric);
    };
    if (hasMeter())
        return;
    standIn(gpu, powerMetric, {u"power.system_power_usage", u"power.instant_module_power"});
    if (hasMeter())
        gpu.hardware.domain = u"modules (GPU, CPU and memory)"_s;
}

} // namespace

void assignSmiUses(Header& header)
{
    static const QRegularExpression reasons(u"^clocks_(event|throttle)_reasons\\."_s,
                                            QRegularExpression::CaseInsensitiveOption);
    if (!header.fields.empty() && header.fields.front().name == u"column 1")
        nameBareFields(header);
    for (Field& field : header.fields) {
        field.name.replace(reasons, u"reasons."_s);
        if (field.name.endsWith(u"version", Qt::CaseInsensitive) ||
            field.name.startsWith(u"inforom", Qt::CaseInsensitive))
            field.use = Field::Use::Text;
    }
    useFieldsAs(header, Field::Use::Text, {u"name", u"gpu_name", u"compute_cap", u"reasons.supported"});
    useFieldsAs(header, Field::Use::Key,
                {u"host", u"hostname", u"node", u"index", u"gpu", u"gpu_id", u"gpu_index", u"device", u"uuid",
                 u"gpu_uuid", u"pci.bus_id", u"gpu_bus_id", u"pci.bus", u"serial", u"gpu_serial"});
}

std::vector<Run> describeSmi(LogRun& log)
{
    RowTable& table = log.table();
    const std::initializer_list<QStringView> hostNames{u"host", u"hostname", u"node"};
    if (table.keys(table.groups.front()).size() == (table.findFirst(hostNames) ? 1 : 0))
        tellUnnamedDevicesApart(table, u"add index to the query to be sure"_s, true);
    log.placeInTime();
    if (table.fields.front().heading == u"column 1" && log.namedMeters().empty())
        nameBareDraw(log);
    for (size_t field = 0; field < table.fields.size(); ++field) {
        if (table.fields[field].use == Field::Use::Value &&
            (table.fields[field].is(u"pstate") || table.fields[field].name.startsWith(u"reasons.")))
            log.translateWords(field, valueOfSmiWord);
    }
    const QStringList hosts = textsOfGroups(table, hostNames);
    const QStringList uuids = textsOfGroups(table, {u"uuid", u"gpu_uuid"});
    const QStringList numbers = gpuNumbers(table, hosts);
    for (qsizetype group = 0; group < hosts.size(); ++group) {
        Sampler gpu = newGpu(log, size_t(group), u"NVIDIA"_s, numberAtEnd(numbers.value(group)));
        gpu.host = hosts[group];
        gpu.hardware.serial = uuids[group];
        log.addColumns(gpu, size_t(group), smiColumns);
        if (log.namedMeters().empty())
            choosePower(gpu);
        makeThrottleMask(gpu, activeColumns);
        for (const auto& [name, bit] : activeColumns) {
            if (Series* series = findNamedSeries(gpu, name); series && !series->isState())
                series->kind = Series::Kind::Boolean;
        }
        log.add(std::move(gpu));
    }
    return log.takeRuns();
}

const LogFormat nvidiaSmiFormat{u"nvidia-smi",
                                u"nvidia-smi",
                                {.isHeader = isSmiHeader, .assignUses = assignSmiUses, .isBareRow = isSmiRow},
                                describeSmi};

} // namespace hws
