#include "core/readers/loggers/formats.h"
#include "core/readers/rows/local_time.h"

#include <array>
#include <cmath>

// CodeCarbon's emissions.csv. Each row has the seconds and the kWh since its run began.

namespace hws {
namespace {

struct CarbonPart {
    QStringView column;
    QStringView device;
    DeviceKind kind = DeviceKind::Other;
    QStringView domain;
    QStringView model;
    QStringView title;
};

constexpr CarbonPart carbonTotal{
    u"energy_consumed", u"total", DeviceKind::Node, u"all that CodeCarbon tracked", {}, u"Total"};
constexpr auto carbonParts = std::to_array<CarbonPart>({
    {u"gpu_energy", u"gpus", DeviceKind::Gpu, u"GPUs", u"gpu_model", u"GPUs"},
    {u"cpu_energy", u"cpus", DeviceKind::Cpu, u"CPUs", u"cpu_model", u"CPUs"},
    {u"ram_energy", u"ram", DeviceKind::Memory, u"memory", {}, u"Memory"},
});

bool isCarbonHeader(std::string_view line)
{
    return hasCell(line, "energy_consumed") && hasCell(line, "duration") && hasCell(line, "emissions") &&
           (hasCell(line, "project_name") || hasCell(line, "run_id")) &&
           line.find_first_of("{=") == std::string_view::npos;
}

void assignCarbonUses(Header& header)
{
    useFieldsAs(header, Field::Use::Text,
                {u"project_name", u"experiment_id", u"task_name", u"python_version", u"codecarbon_version"});
    // Version 1 gave each run an experiment_id of its own; later ones share it among runs.
    const bool hasRunId = std::ranges::any_of(header.fields, [](const Field& field) { return field.is(u"run_id"); });
    useFieldsAs(header, Field::Use::Key, {hasRunId ? u"run_id" : u"experiment_id"});
}

/// The rows of one run.
class CarbonRun
{
public:
    CarbonRun(LogRun& log, const RowGroup& group, std::vector<size_t> rows)
        : m_log(log)
        , m_table(log.table())
        , m_group(group)
        , m_rows(std::move(rows))
    {
    }

    Run describe()
    {
        putInOrder();
        const double total = last(carbonTotal.column);
        double sum = 0;
        for (const CarbonPart& part : carbonParts)
            sum += last(part.column) > 0 ? last(part.column) : 0;
        const bool hasParts = total > 0 && std::abs(sum - total) <= 0.01 * total;
        for (const CarbonPart& part :
             hasParts ? std::span<const CarbonPart>(carbonParts) : std::span(&carbonTotal, 1)) {
            if (!hasParts || last(part.column) > 0)
                m_log.add(samplerOf(part));
        }
        if (last(u"pue") > 1)
            m_log.warn(WarningKind::Estimate,
                       u"CodeCarbon has multiplied the energy by a PUE of %1; do not give --pue again"_s.arg(
                           roundedNumber(last(u"pue"))));
        Run run = std::move(m_log.takeRuns().front());
        for (const QStringView name :
             {u"project_name", u"task_name", u"run_id", u"codecarbon_version", u"tracking_mode", u"country_name"}) {
            if (const QString value = text(name); !value.isEmpty())
                run.facts.push_back({u"Job"_s, name.toString(), value});
        }
        if (last(u"emissions") >= 0)
            run.facts.push_back({u"Job"_s, u"emissions"_s, roundedNumber(1000 * last(u"emissions")), u"g"_s});
        return run;
    }

private:
    double cell(QStringView column, size_t row) const
    {
        const std::optional<size_t> field = m_table.find(column);
        return field ? m_group.columns[*field][row] : std::nan("");
    }
    double last(QStringView column) const { return cell(column, m_rows.back()); }
    QString text(QStringView column) const
    {
        return Words::isMissing(last(column)) ? QString() : m_table.words->text(last(column));
    }

    /// A sorted sheet has the rows in any order. Totals that do not grow together are not of one measurement.
    void putInOrder()
    {
        const auto secondsOf = [&](size_t row) { return cell(u"duration", row); };
        const auto energyOf = [&](size_t row) { return cell(carbonTotal.column, row); };
        const size_t written = m_rows.back();
        std::ranges::stable_sort(m_rows, {}, secondsOf);
        if (std::ranges::is_sorted(m_rows, {}, energyOf) &&
            (!m_table.firstStamp || m_group.stamps[m_rows.front()] <= m_group.stamps[m_rows.back()] + microsPerHour))
            return;
        m_rows = {written};
        m_table.doubt(Quantity::Time, {WarningKind::CounterFell, m_group.line,
                                       u"the rows of one run start over, so only its last one is read; "
                                       u"use a new tracker for each measurement"_s});
    }

    Sampler samplerOf(const CarbonPart& part) const
    {
        Values times{0};
        Values energies{0};
        times.reserve(m_rows.size() + 1);
        energies.reserve(m_rows.size() + 1);
        for (const size_t row : m_rows) {
            times.push_back(cell(u"duration", row));
            energies.push_back(cell(part.column, row) >= 0 ? cell(part.column, row) : std::nan(""));
        }
        Sampler sampler{
            .device = DeviceKey{.name = part.device.toString()},
            .hardware = Hardware{.kind = part.kind, .title = part.title.toString(), .domain = part.domain.toString()},
            .line = m_group.line};
        const Stamp::Kind kind = m_table.firstStamp.value_or(Stamp()).kind;
        if (kind == Stamp::Kind::LocalClock || kind == Stamp::Kind::Utc) {
            double end = m_group.stamps[m_rows.back()];
            localToUtc({&end, 1}, kind == Stamp::Kind::Utc ? QString() : m_log.options().timeZone);
            const bool isUtc = kind == Stamp::Kind::Utc || m_log.options().isZoneCertain;
            sampler.timeBase = {.kind = isUtc ? TimeBase::Kind::Utc : TimeBase::Kind::LocalClock, .resolution = 1};
            sampler.originNs = qint64(end - times.back() * microsPerSecond) * 1000;
        }
        sampler.times = std::move(times);
        sampler.series.push_back({.group = u"power"_s,
                                  .metric = u"power_total_energy_consumed"_s,
                                  .unit = u"kWh"_s,
                                  .values = std::move(energies),
                                  .recordedName = part.column.toString(),
                                  .estimateNote =
                                      u"Parts of CodeCarbon's energy are estimates: always that of memory, and that of "
                                      u"processors whose counters it could not read."_s});
        if (const QString model = part.model.isEmpty() ? QString() : text(part.model); !model.isEmpty())
            sampler.facts.push_back({u"general"_s, u"name"_s, model});
        return sampler;
    }

    LogRun& m_log;
    RowTable& m_table;
    const RowGroup& m_group;
    std::vector<size_t> m_rows;
};

std::vector<Run> describeCarbon(LogRun& log)
{
    constexpr Range possibleSeconds{1e-9, 1e9};
    RowTable& table = log.table();
    if (log.options().namesMeters())
        return plainTableFormat.describe(log);
    const std::optional<size_t> duration = table.find(u"duration");
    const std::optional<size_t> energy = table.find(carbonTotal.column);
    // Each row of a task has that task's own energy.
    const bool isRowARun = table.find(u"task_name") || table.keys(table.groups.front()).isEmpty();
    std::vector<std::pair<const RowGroup*, std::vector<size_t>>> rowsOfRuns;
    qint64 unusable = 0;
    for (const RowGroup& group : table.groups) {
        for (size_t row = 0; duration && energy && row < group.size(); ++row) {
            if (!possibleSeconds.contains(group.columns[*duration][row]) || !(group.columns[*energy][row] >= 0)) {
                ++unusable;
                continue;
            }
            if (isRowARun || rowsOfRuns.empty() || rowsOfRuns.back().first != &group)
                rowsOfRuns.emplace_back(&group, std::vector<size_t>());
            rowsOfRuns.back().second.push_back(row);
        }
    }
    if (rowsOfRuns.empty())
        throw Error(u"no row has both a duration and an energy_consumed; check that CodeCarbon ran"_s);
    if (unusable > 0)
        log.warn(WarningKind::SkippedRows,
                 u"left out for lack of a duration or an energy_consumed: "_s + countText(unusable, u"row"_s));
    const Completeness ofFile = table.completeness;
    std::vector<Run> runs;
    runs.reserve(rowsOfRuns.size());
    for (auto& [group, rows] : rowsOfRuns) {
        runs.push_back(CarbonRun(log, *group, std::move(rows)).describe());
        // What is said of the file is said once.
        table.warnings.clear();
        table.notes.clear();
        table.otherLines.clear();
        table.completeness = ofFile;
    }
    return runs;
}

} // namespace

const LogFormat codeCarbonFormat{.kind = u"codecarbon",
                                 .name = u"CodeCarbon",
                                 .layout = {.isHeader = isCarbonHeader, .assignUses = assignCarbonUses},
                                 .describe = describeCarbon,
                                 .isOfJob = true};

} // namespace hws
