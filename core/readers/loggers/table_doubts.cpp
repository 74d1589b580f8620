#include "core/readers/loggers/table_doubts.h"

#include "core/readers/loggers/table_keys.h"
#include "core/readers/rows/rounds.h"
#include "core/readers/units.h"

#include <QRegularExpression>

#include <array>
#include <cmath>

namespace hws {
namespace {

/// Slow meters are read at such intervals, and a loop takes a little longer than it sleeps.
bool isUsualSlowInterval(double seconds)
{
    constexpr std::array intervals{60, 120, 180, 300, 600, 900, 1200, 1800, 3600, 7200, 21600, 43200, 86400};
    return std::ranges::any_of(intervals,
                               [&](int usual) { return seconds >= 0.99 * usual && seconds <= 1.03 * usual + 2; });
}

/// The unit that the numbers are more likely in than the one that was assumed; empty where there is none.
QString likelierTimeUnit(const RowTable& table, double first, double step)
{
    constexpr Range daysOfSpreadsheets{30'000, 60'000};
    const bool isUnixTime = table.firstStamp->kind == Stamp::Kind::Utc;
    if (!isUnixTime && daysOfSpreadsheets.contains(first) && step > 0 &&
        (step * 86400 < 70 || isUsualSlowInterval(step * 86400)))
        return u"d"_s;
    // The time since booting is, in a finer unit, as large as Unix time.
    const double scale = table.microsPerTimeUnit.value_or(0);
    const double slowest = isUnixTime && scale > 1 ? 90 : 45;
    if (step <= slowest || isUsualSlowInterval(step) || scale < 1)
        return {};
    if (scale == 1 || (scale == 1000 && step > 1e5) || step > 1e7)
        return u"ns"_s;
    return scale == 1000 || step > 1e4 ? u"us"_s : u"ms"_s;
}

/// Rows of one moment differ too much to be readings of one meter.
bool differsWithinStamps(const RowGroup& group, size_t field)
{
    const CellColumn& cells = group.columns[field];
    size_t shared = 0;
    size_t differing = 0;
    for (size_t row = 1; row < cells.size(); ++row) {
        if (group.stamps[row] != group.stamps[row - 1])
            continue;
        ++shared;
        differing += std::abs(cells[row] - cells[row - 1]) > 0.25 * std::max(cells[row], cells[row - 1]) ? 1 : 0;
    }
    return shared * 10 >= cells.size() && differing * 3 > shared * 2;
}

bool hasIrregularSteps(const Column& column)
{
    const Values times = column.decoded();
    Values steps;
    for (size_t row = 1; row < times.size(); ++row)
        steps.push_back(times[row] - times[row - 1]);
    std::ranges::sort(steps);
    return steps.size() > 2 && steps[steps.size() * 3 / 4] > 2 * steps[steps.size() / 4];
}

/// A row for each segment, epoch or job says how long that took, or when it ended.
void checkRowsAreMoments(LogRun& log, const Reading& power)
{
    static const QRegularExpression ending(u"(^|[^a-z])(end|stop|finish)"_s, QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression lasting(u"duration|runtime|.time"_s, QRegularExpression::CaseInsensitiveOption);
    // With fewer, the stretch of the first or the last row is over 5% of the time.
    constexpr size_t fewestRows = 20;
    RowTable& table = log.table();
    const Column& times = log.timesOf(power.group);
    const bool hasEnds = std::ranges::any_of(table.fields, [](const Field& field) {
        return field.name.contains(ending) && (field.use != Field::Use::Value || isNamedAsTime(field));
    });
    const bool hasDurations = std::ranges::any_of(table.fields, [](const Field& field) {
        return field.use == Field::Use::Value && field.holdsNumbers && field.name.contains(lasting);
    });
    const bool isMean = power.isNamedAsMean();
    const bool isShort = times.size() < fewestRows && (hasEnds || (hasDurations && isMean));
    if (isShort || ((hasEnds || hasDurations || isMean) && hasIrregularSteps(times)))
        table.doubt(
            Quantity::Time,
            {WarningKind::Estimate, 0,
             u"each row seems to sum up a stretch of its own, so \"%1\" is no series of readings; open the samples that it was made from"_s
                 .arg(power.column.name)});
}

/// It is the energy of each interval, or a counter whose last digit is over 5% of the energy.
bool movesTooRarely(const CellColumn& counter)
{
    constexpr size_t fewestTicks = 20;
    size_t ticks = 0;
    size_t rests = 0;
    for (size_t row = 1; row < counter.size(); ++row) {
        ticks += counter[row] > counter[row - 1] ? 1 : 0;
        rests += counter[row] == counter[row - 1] ? 1 : 0;
    }
    return ticks < fewestTicks && rests > 2 * ticks;
}

/// A device's power is repeated for each of its MIG instances or processes, and a node's for each of its GPUs.
void checkCopies(RowTable& table, const std::vector<Reading>& readings)
{
    const bool areKeysDevices = std::ranges::all_of(table.fields, [](const Field& field) {
        return field.use != Field::Use::Key || !field.holdsNumbers || numbersDevices(field) || namesHosts(field) ||
               field.is(u"cpu") || field.is(u"core");
    });
    std::map<std::pair<size_t, size_t>, const Reading*> firstByHash;
    for (const Reading& reading : readings) {
        if (!reading.isMeter() || reading.owner.isEmpty())
            continue;
        const std::optional<DeviceKind> kind = kindInName(reading.stem);
        const bool isOwn = !kind || kindInName(reading.owner).value_or(*kind) == *kind;
        if (areKeysDevices && isOwn && !reading.owner.contains(u"MIG"))
            continue;
        const Values cells = table.groups[reading.group].columns[reading.field].values();
        const auto [first, isNew] =
            firstByHash.try_emplace({reading.field, qHashBits(cells.data(), cells.size() * sizeof(double))}, &reading);
        if (!isNew && first->second->owner != reading.owner &&
            std::ranges::any_of(cells, [](double cell) { return cell > 0; }))
            return table.doubt(
                Quantity::Energy,
                {WarningKind::RepeatedDevice, 0,
                 u"%1 repeats every reading of %2, so one device may be counted several times; name the column of the devices with --device-column"_s
                     .arg(reading.owner, first->second->owner)});
    }
}

} // namespace

void checkTimeUnit(RowTable& table)
{
    const auto time = std::ranges::find(table.fields, Field::Use::Time, &Field::use);
    if (time == table.fields.end() || !table.microsPerTimeUnit || unitScale(time->unit, u"s"))
        return;
    const bool isElapsed = table.firstStamp->kind == Stamp::Kind::Elapsed;
    const Values stamps = std::ranges::max_element(table.groups, {}, &RowGroup::size)->stamps.values();
    const double step = usualStep(stamps) / microsPerSecond;
    const QString unit = likelierTimeUnit(table, stamps.front() / microsPerSecond, step);
    if (!unit.isEmpty() || (isElapsed && !time->unit.isEmpty()))
        table.doubt(
            Quantity::Time,
            {WarningKind::Unit, 0,
             u"\"%1\" names no known unit, and its rows may not be %2 s apart; give the unit, as in --time-column %3:%4"_s
                 .arg(time->heading, roundedNumber(step), time->name, unit.isEmpty() ? u"ms"_s : unit)});
    else if (isElapsed)
        table.notes << u"\"%1\" names no unit, and is taken as seconds; --time-column %1:ms would say otherwise."_s.arg(
            time->name);
}

void checkUnnamedDevices(LogRun& log)
{
    RowTable& table = log.table();
    const QString advice = u"name their column with --device-column"_s;
    const size_t namedGroups = table.groups.size();
    if (table.keys(table.groups.front()).isEmpty())
        tellUnnamedDevicesApart(table, advice, false);
    if (table.groups.size() > namedGroups && !log.options().namesMeters())
        table.completeness.doubtEnergy(u"the rows name no device, so nothing says that they add up"_s);
    if (!table.firstStamp || !log.options().deviceColumn.isEmpty())
        return;
    const std::vector<size_t> meters = possibleMeters(table.fields, log.options());
    const auto hidesDevices = [&](const RowGroup& group) {
        // Columns that take turns come in bursts too, with one reading of each.
        const auto isAlwaysRead = [&](size_t field) {
            const CellColumn& cells = group.columns[field];
            return cells.size() > 2 && !std::isnan(cells[0] + cells[1] + cells[2]);
        };
        return (std::ranges::any_of(meters, isAlwaysRead) && comesInBursts(group)) ||
               std::ranges::any_of(meters, [&](size_t field) { return differsWithinStamps(group, field); });
    };
    if (std::ranges::any_of(table.groups, hidesDevices))
        table.doubt(Quantity::Energy, {WarningKind::GuessedDevices, 0,
                                       u"the rows come several at a time, as if of several devices; "_s + advice});
}

void checkMeters(LogRun& log, const TableReadings& readings)
{
    static const QRegularExpression inCapitals(uR"(^\P{Ll}{4,}[(\[]M(W|J)[)\]]$)"_s);
    RowTable& table = log.table();
    const std::vector<Reading>& all = readings.all;
    const auto power = std::ranges::find_if(all, &Reading::isPower);
    if (power != all.end() && std::ranges::none_of(all, &Reading::isCounter))
        checkRowsAreMoments(log, *power);
    if (log.options().deviceColumn.isEmpty())
        checkCopies(table, all);
    if (readings.areNamed)
        return;
    const auto shouted = std::ranges::find_if(
        all, [](const Reading& reading) { return reading.isMeter() && reading.column.heading.contains(inCapitals); });
    if (shouted != all.end())
        table.doubt(
            Quantity::Energy,
            {WarningKind::Unit, 0,
             u"\"%1\" is in capitals, so its M may be milli or mega; name the column with its unit, as in --power-column NAME:mW"_s
                 .arg(shouted->column.heading)});
    const auto slow = std::ranges::find_if(all, [&](const Reading& reading) {
        return reading.isCounter() && movesTooRarely(table.groups[reading.group].columns[reading.field]);
    });
    if (slow != all.end())
        table.doubt(
            Quantity::Energy,
            {WarningKind::CounterStuck, 0,
             u"\"%1\" moves too rarely for a counter of this run; if it is one, name it with --energy-column"_s.arg(
                 slow->column.name)});
}

} // namespace hws
