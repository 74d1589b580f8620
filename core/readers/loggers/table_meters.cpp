#include "core/readers/loggers/table_meters.h"

#include "core/readers/loggers/table_keys.h"
#include "core/readers/units.h"

#include <QRegularExpression>

#include <cmath>
#include <set>

namespace hws {
namespace {

QString stemOf(const QString& name)
{
    static const QRegularExpression quantities(
        u"^(power|energy|draw|usage|consumed|consumption|counter|cumulative|accumulated|active|real|milli|micro|kilo|hours?)$"_s);
    QStringList words = wordsOf(name);
    words.removeIf([](const QString& word) {
        return word.contains(quantities) || unitScale(word, u"W") || unitScale(word, u"J");
    });
    return words.join(u'_');
}

/// The shares of its steps that fall, and that stand still.
std::pair<double, double> fallsAndRests(const CellColumn& column)
{
    double falls = 0;
    double rests = 0;
    for (size_t row = 1; row < column.size(); ++row) {
        falls += column[row] < column[row - 1] ? 1 : 0;
        rests += column[row] == column[row - 1] ? 1 : 0;
    }
    const double steps = std::max(double(column.size()) - 1, 1.0);
    return {falls / steps, rests / steps};
}

const CellColumn& cellsOf(LogRun& log, const Reading& reading)
{
    return log.table().groups[reading.group].columns[reading.field];
}

/// The column that holds whatever the row's sensor reads.
std::optional<size_t> sensorValueField(const RowTable& table)
{
    if (const std::optional<size_t> named = table.findFirst({u"value", u"reading"}))
        return named;
    const auto holdsValues = [](const Field& field) { return field.use == Field::Use::Value && field.holdsNumbers; };
    const auto isSensorKey = [](const Field& field) {
        return field.use == Field::Use::Key && !field.holdsNumbers && namesSensors(field);
    };
    if (std::ranges::count_if(table.fields, holdsValues) != 1 || std::ranges::none_of(table.fields, isSensorKey))
        return std::nullopt;
    return std::ranges::find_if(table.fields, holdsValues) - table.fields.begin();
}

std::vector<Reading> listReadings(const RowTable& table)
{
    const size_t value = sensorValueField(table).value_or(table.fields.size());
    const std::optional<size_t> unit = table.find(u"unit");
    std::vector<Reading> ofFields;
    ofFields.reserve(table.fields.size());
    for (const Field& field : table.fields)
        ofFields.push_back({.field = ofFields.size(),
                            .column = field,
                            .stem = stemOf(field.name),
                            .meaning = ColumnMeaning{.unit = unitOfField(field)}});
    std::vector<Reading> readings;
    for (size_t group = 0; group < table.groups.size(); ++group) {
        const RowGroup& rows = table.groups[group];
        QStringList owner;
        QString sensor;
        for (size_t field = 0; field < table.fields.size(); ++field) {
            const Field& key = table.fields[field];
            if (key.use != Field::Use::Key)
                continue;
            if (const QString text = table.text(rows, field); value < table.fields.size() && namesSensors(key))
                sensor = text;
            else if (text.size() < 32)
                owner << (key.holdsNumbers ? wordsOf(key.name).value(0) + text : text);
        }
        if (owner.isEmpty() && sensor.isEmpty() && table.groups.size() > 1)
            owner << u"device%1"_s.arg(group);
        for (const Reading& ofField : ofFields) {
            Reading& reading = readings.emplace_back(ofField);
            reading.group = group;
            reading.owner = owner.join(u' ');
            if (reading.field != value)
                continue;
            if (!sensor.isEmpty())
                reading.column = Field::named(sensor);
            if (unit && rows.columns[*unit].isConstant())
                reading.column.unit = table.text(rows, *unit);
            if (reading.column.unit.isEmpty())
                reading.column.unit = ofField.meaning.unit;
            reading.stem = stemOf(reading.column.name);
            reading.meaning.unit = unitOfField(reading.column);
        }
    }
    return readings;
}

/// An option names a column, a sensor, or the owner of a column in the right unit.
std::optional<NamedField> findNaming(const Reading& reading, const Field& field, const QString& option,
                                     const std::optional<NamedField>& ofField, QStringView unit)
{
    const bool isSensor = reading.column.heading != field.heading;
    const bool isInUnit = unitScale(reading.meaning.unit, unit).has_value();
    if (ofField) {
        const bool isOtherSensor = isSensor && isKnownUnit(reading.meaning.unit) && !isInUnit;
        return ofField->index == reading.field && !isOtherSensor ? ofField : std::nullopt;
    }
    if (isInUnit && !isNamedAsLimit(reading.column) && reading.owner.compare(option, Qt::CaseInsensitive) == 0)
        return NamedField{reading.field};
    return isSensor ? findNamedField({reading.column}, option) : std::nullopt;
}

/// Returns whether any is named.
bool useNamedMeters(LogRun& log, std::vector<Reading>& readings)
{
    const std::vector<Field>& fields = log.table().fields;
    bool isAnyNamed = false;
    for (const bool isPower : {true, false}) {
        for (const QString& option : isPower ? log.options().powerColumns : log.options().energyColumns) {
            const std::optional<NamedField> ofField = findNamedField(fields, option);
            for (Reading& reading : readings) {
                const std::optional<NamedField> named =
                    findNaming(reading, fields[reading.field], option, ofField, isPower ? u"W" : u"J");
                if (!named)
                    continue;
                reading.meaning = meterMeaning(reading.column, named->unit, isPower);
                log.markUsed(option);
                isAnyNamed = true;
                if (!isPower && fallsAndRests(cellsOf(log, reading)).first > 0.2 && cellsOf(log, reading).size() > 10)
                    throw Error(
                        u"\"%1\" keeps falling, so it is no counter; --energy-column takes one that only grows"_s.arg(
                            reading.column.name));
            }
        }
    }
    return isAnyNamed;
}

void findEvidentMeters(LogRun& log, std::vector<Reading>& readings)
{
    static const QRegularExpression neverDrawn(
        u"^(max|maximum|min|minimum|peak|apparent|reactive|target|threshold|std|stddev|error|rated)$"_s);
    static const QRegularExpression ofInterval(u"^(delta|diff|interval|step|increment|incremental)$"_s);
    const auto isDrawn = [](const Reading& reading, QStringView unit) {
        return reading.column.use == Field::Use::Value && unitScale(reading.meaning.unit, unit) &&
               !reading.hasWord(neverDrawn) && !isNamedAsLimit(reading.column);
    };
    const bool hasMomentary = std::ranges::any_of(
        readings, [&](const Reading& reading) { return isDrawn(reading, u"W") && !reading.isNamedAsMean(); });
    for (Reading& reading : readings) {
        if (isDrawn(reading, u"W") && !(hasMomentary && reading.isNamedAsMean()))
            reading.meaning.metric = powerMetric.toString();
        if (!isDrawn(reading, u"J") || reading.hasWord(ofInterval))
            continue;
        // A meter's kWh tick so rarely that its watts tell more.
        const auto [falls, rests] = fallsAndRests(cellsOf(log, reading));
        if (falls < 0.1 && rests < (hasMomentary ? 0.5 : 1))
            reading.meaning.metric = energyMetric.toString();
    }
}

enum class EnergyColumn { CounterOfPower, PerIntervalOfPower, Unrelated };

EnergyColumn holdAgainstPower(LogRun& log, const Reading& energy, const Reading& power)
{
    const Values times = log.timesOf(power.group).decoded();
    const CellColumn& watts = cellsOf(log, power);
    const CellColumn& joules = cellsOf(log, energy);
    double integral = 0;
    double advance = 0;
    double sum = 0;
    for (size_t row = 1; row < times.size(); ++row) {
        if (std::isnan(watts[row - 1] + watts[row] + joules[row - 1] + joules[row]) || joules[row] < joules[row - 1])
            continue;
        integral += (watts[row - 1] + watts[row]) / 2 * (times[row] - times[row - 1]);
        advance += joules[row] - joules[row - 1];
        sum += joules[row];
    }
    integral = unitScale(power.meaning.unit, u"W").value_or(UnitScale())(integral);
    const auto agrees = [&](double value) {
        return std::abs(unitScale(energy.meaning.unit, u"J").value_or(UnitScale())(value) - integral) < 0.1 * integral;
    };
    if (agrees(advance))
        return EnergyColumn::CounterOfPower;
    return agrees(sum) ? EnergyColumn::PerIntervalOfPower : EnergyColumn::Unrelated;
}

/// The same column in another unit is no further meter. Under the same name and unit, it is another device's.
void settleRepeatedStems(std::span<Reading> group, bool areNamed)
{
    std::map<std::pair<QString, bool>, std::pair<QString, int>> seen;
    for (Reading& reading : group) {
        if (!reading.isMeter())
            continue;
        const QString unit = unitSymbol(reading.meaning.unit);
        auto& [firstUnit, count] = seen.try_emplace({reading.stem, reading.isPower()}, unit, 0).first->second;
        if (unit != firstUnit && !areNamed)
            reading.meaning.metric.clear();
        else if (++count > 1)
            reading.stem += u'#' + QString::number(count);
    }
}

/// A counter belongs to the power of its stem. Whatever they are called, it belongs to the only power if they agree.
void pairCounters(LogRun& log, std::span<Reading> group)
{
    std::map<QString, const Reading*> powers;
    for (const Reading& reading : group) {
        if (reading.isPower())
            powers.emplace(reading.stem, &reading);
    }
    const bool isOnlyPair = powers.size() == 1 && std::ranges::count_if(group, &Reading::isCounter) == 1;
    for (Reading& counter : group) {
        const auto found = isOnlyPair ? powers.begin() : powers.find(counter.stem);
        if (!counter.isCounter() || found == powers.end())
            continue;
        const Reading& power = *found->second;
        const bool areOfTwoDevices = power.stem != counter.stem && kindInName(power.stem) && kindInName(counter.stem);
        const EnergyColumn relation = areOfTwoDevices ? EnergyColumn::Unrelated : holdAgainstPower(log, counter, power);
        if (relation == EnergyColumn::CounterOfPower)
            counter.stem = power.stem;
        else if (relation == EnergyColumn::PerIntervalOfPower)
            counter.meaning.metric.clear();
    }
}

/// With a row for each sensor, a device's power and its counter have times of their own, and would both be added.
void dropCountersApartFromTheirPower(std::vector<Reading>& readings)
{
    std::map<std::pair<QString, QString>, std::set<size_t>> groupsWithPower;
    for (const Reading& reading : readings) {
        if (reading.isPower())
            groupsWithPower[{reading.owner, reading.stem}].insert(reading.group);
    }
    for (Reading& reading : readings) {
        const auto found =
            reading.isCounter() ? groupsWithPower.find({reading.owner, reading.stem}) : groupsWithPower.end();
        if (found != groupsWithPower.end() && !found->second.contains(reading.group))
            reading.meaning.metric.clear();
    }
}

} // namespace

bool Reading::hasWord(const QRegularExpression& words) const
{
    return std::ranges::any_of(wordsOf(column.heading), [&](const QString& word) { return word.contains(words); });
}

bool Reading::isNamedAsMean() const
{
    static const QRegularExpression means(u"^(avg|average|mean)$"_s);
    return hasWord(means);
}

TableReadings findReadings(LogRun& log)
{
    TableReadings readings{listReadings(log.table())};
    readings.areNamed = useNamedMeters(log, readings.all);
    if (!readings.areNamed)
        findEvidentMeters(log, readings.all);
    const size_t width = log.table().fields.size();
    for (size_t first = 0; first < readings.all.size(); first += width) {
        const std::span<Reading> group = std::span(readings.all).subspan(first, width);
        settleRepeatedStems(group, readings.areNamed);
        pairCounters(log, group);
    }
    dropCountersApartFromTheirPower(readings.all);
    return readings;
}

} // namespace hws
